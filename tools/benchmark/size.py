#!/usr/bin/env python3
"""Fails if the SPIR-V for the captures in sizes.tsv has grown by more than 2% in all."""
from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path

from common import HERE, ROOT, exit_with, run

RECORD = HERE / "sizes.tsv"
CAPTURES = ROOT / "tests/captures"
MOST_GROWTH = 0.02


def words(recomp: Path, capture: str) -> int:
    """In all modules of all of a capture's shaders, for the default host."""
    with tempfile.TemporaryDirectory() as folder:
        total = 0
        stages = json.loads((CAPTURES / capture / "capture.json").read_text())["shaders"]
        # These are parts of the `gs` or the `hs`.
        parts = {"es", "ls", "vs"} if "gs" in stages else {"ls"}
        for stage in (stage for stage in stages if stage not in parts):
            done = run(recomp, CAPTURES / capture / "capture.json", "--stage", stage, "-o", Path(folder) / "out.spv", "--json")
            total += sum(module["spirv_words"] for module in json.loads(done.stdout)["modules"])
        return total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recomp", type=Path, help="the program to measure")
    parser.add_argument("--record", action="store_true", help="write sizes.tsv anew, with every capture")
    args = parser.parse_args()
    if args.record:
        captures = sorted(file.parent.relative_to(CAPTURES).as_posix() for file in CAPTURES.rglob("capture.json"))
        RECORD.write_text("".join(f"{capture}\t{words(args.recomp, capture)}\n" for capture in captures))
        return 0
    before = {capture: int(size) for capture, size in map(str.split, RECORD.read_text().splitlines())}
    now = {capture: words(args.recomp, capture) for capture in before}
    growth = sum(now.values()) / sum(before.values()) - 1
    print(f"{sum(now.values()):,} SPIR-V words in {len(now)} captures: {growth:+.2%} against the record")
    if growth <= MOST_GROWTH:
        return 0
    for capture in sorted(now, key=lambda capture: before[capture] - now[capture])[:10]:
        print(f"  {capture}: {before[capture]:,} to {now[capture]:,}")
    print("If that is meant, run this again with --record.")
    return 1


if __name__ == "__main__":
    exit_with(main)
