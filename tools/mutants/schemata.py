"""Writes many of cargo-mutants' mutants into one source tree, each behind a switch, so that one build serves all."""
from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

PARSER = Parser(Language(tree_sitter_rust.language()))
# MUTANT names the one that is on. With MUTANT_HITS, each test notes there which switches it passes.
SWITCH = """
#[allow(missing_docs)]
pub fn mutant(number: usize) -> bool {
    use std::io::Write;
    static CHOSEN: std::sync::OnceLock<Option<usize>> = std::sync::OnceLock::new();
    thread_local!(static SEEN: std::cell::RefCell<[bool; 1024]> = const { std::cell::RefCell::new([false; 1024]) });
    if let Some(chosen) = CHOSEN.get_or_init(|| std::env::var("MUTANT").ok()?.parse().ok()) {
        return *chosen == number;
    }
    if !SEEN.with_borrow_mut(|seen| std::mem::replace(&mut seen[number], true)) && let Ok(path) = std::env::var("MUTANT_HITS") {
        let test = std::env::var("MUTANT_PROGRAM").unwrap() + "\\t" + std::thread::current().name().unwrap_or("");
        // Some tests limit the size of files.
        let file = std::fs::OpenOptions::new().append(true).open(path);
        _ = file.and_then(|mut file| file.write_all(format!("{number}\\t{test}\\n").as_bytes()));
    }
    false
}
"""


@dataclass
class Edit:
    start: int
    end: int
    text: str


def enclosing(node: Node | None, *kinds: str) -> Node | None:
    while node and node.type not in kinds:
        node = node.parent
    return node


def edit_for(mutant: dict[str, Any], number: int, source: bytes) -> Edit | None:
    """None for a mutant that no switch can stand for."""
    lines = source.decode().splitlines(keepends=True)
    places = (mutant["span"][end] for end in ("start", "end"))
    start, end = (len(("".join(lines[: at["line"] - 1]) + lines[at["line"] - 1][: at["column"] - 1]).encode()) for at in places)
    node = PARSER.parse(source).root_node.descendant_for_byte_range(start, end)
    on, new = f"rdna_recomp_abi::mutant({number})", mutant["replacement"]

    def text(first: int, last: int) -> str:
        return source[first:last].decode()

    if mutant["genre"] == "FnValue":
        return Edit(start, start, f"if {on} {{ return {new}; }} ")
    if mutant["genre"] == "MatchArmGuard":
        return Edit(start, end, f"(if {on} {{ {new} }} else {{ {text(start, end)} }})")
    if mutant["genre"] == "MatchArm":
        arm = enclosing(node, "match_arm")
        pattern = arm.child_by_field_name("pattern") if arm else None
        return Edit(pattern.end_byte, pattern.end_byte, f" if !{on}") if pattern else None
    whole = enclosing(node, "binary_expression", "compound_assignment_expr", "unary_expression")
    if not whole or mutant["genre"] not in ("BinaryOperator", "UnaryOperator"):
        return None
    first, last = whole.start_byte, whole.end_byte
    return Edit(first, last, f"(if {on} {{ {text(first, start)}{new}{text(end, last)} }} else {{ {text(first, last)} }})")


def update(path: Path, content: bytes) -> None:
    """Leaves the time of a file that stays the same, so that Cargo does not build it again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def write(root: Path, copy: Path, mutants: dict[int, dict[str, Any]]) -> dict[int, tuple[str, range]]:
    """Gives the file and the bytes of each mutant that was written. One that overlaps another is left out."""
    written = {}
    for file in {mutant["file"] for mutant in mutants.values()}:
        source = (root / file).read_bytes()
        found = {number: edit_for(mutant, number, source) for number, mutant in mutants.items() if mutant["file"] == file}
        result, done = b"", 0
        for number, edit in sorted(((n, edit) for n, edit in found.items() if edit), key=lambda pair: pair[1].start):
            if edit.start >= done:
                result += source[done : edit.start]
                written[number] = (file, range(len(result), len(result) + len(edit.text.encode())))
                result, done = result + edit.text.encode(), edit.end
        update(copy / file, result + source[done:])
    return written
