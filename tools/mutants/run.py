#!/usr/bin/env python3
"""Tests a seeded sample of cargo-mutants' mutants of lifting, the passes and the backend. See docs/testing.md."""
from __future__ import annotations

import argparse
import json
import math
import os
import random
import select
import shutil
import signal
import subprocess
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import schemata

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "target/mutants"
COPY = WORK / "source"
CRATES = ["rdna-recomp-lift", "rdna-recomp-passes", "rdna-recomp-spirv-backend"]
ENVIRONMENT = os.environ | {
    "CARGO_TARGET_DIR": str(WORK / "target"), "RUSTFLAGS": "--cap-lints allow",
    "RECOMP_TEST_KNOWN": str(WORK / "known"), "RUST_BACKTRACE": "0",
}
# So many tests go to one process.
BATCH = 400
# A program that gives no result for so many seconds hangs. After the second limit, a mutant's batch of the suite is
# cut short and its others are left out, so the share that is caught is a lower bound.
PATIENCE, SUITE_SECONDS = 90, 25
SIZES = str(COPY / "tools/benchmark/size.py")
COVERAGE = str(WORK / "target/debug/coverage")
Mutants = dict[int, dict[str, Any]]


def cargo(*arguments: str) -> list[dict[str, Any]]:
    command = ["cargo", *arguments, "--message-format=json"]
    done = subprocess.run(command, cwd=COPY, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def write(mutants: Mutants) -> dict[int, tuple[str, range]]:
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in set(listed.splitlines()) - {mutant["file"] for mutant in mutants.values()}:
        switch = schemata.SWITCH.encode() if name == "crates/abi/src/lib.rs" else b""
        schemata.update(COPY / name, (ROOT / name).read_bytes() + switch)
        shutil.copymode(ROOT / name, COPY / name)
    return schemata.write(ROOT, COPY, mutants)


def viable_sample(seed: int, count: int) -> Mutants:
    """Mutants that do not compile are replaced by the next in the seed's order."""
    packages = [word for crate in CRATES for word in ("-p", crate)]
    found = json.loads(subprocess.check_output(["cargo", "mutants", "--list", "--json", *packages], cwd=ROOT))
    random.Random(seed).shuffle(found)
    mutants = dict(enumerate(found[: 3 * count]))
    while True:
        written = write(mutants)
        errors = [line["message"] for line in cargo("check", "--keep-going", *packages) if line["reason"] == "compiler-message"]
        errors = [error for error in errors if error["level"] == "error" and error["spans"]]
        if not errors:
            return {number: mutants[number] for number in sorted(written)[:count]}
        for error in errors:
            span = next(span for span in error["spans"] if span["is_primary"])
            while span["expansion"]:
                span = span["expansion"]["span"]
            near = {number: place for number, (file, place) in written.items() if file == span["file_name"]}
            at = span["byte_start"]
            mutants.pop(min(near, key=lambda number: max(near[number].start - at, at - near[number].stop, 0)), None)


def arguments(program: str, tests: list[str]) -> list[str]:
    """The suite takes the names of its cases from the environment."""
    if program == COVERAGE:
        return ["--check"]
    if program == SIZES:
        return [str(WORK / "target/debug/recomp")]
    return [] if "/suite-" in program else ["--exact", *tests]


def fails(program: str, folder: str, tests: list[str], number: int, deadline: float) -> str | None:
    """The first of the tests to fail before the deadline, if one does."""
    command = ["prlimit", f"--data={8 << 30}", program, *arguments(program, tests)]
    variables = ENVIRONMENT | {"MUTANT": str(number), "RECOMP_TEST_ONLY": "\n".join(tests)}
    process = subprocess.Popen(command, cwd=folder, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                               bufsize=0, start_new_session=True)
    assert process.stdout
    while select.select([process.stdout], [], [], PATIENCE)[0]:
        line = process.stdout.readline().decode(errors="replace").rstrip("\r")
        if not line:
            if process.wait() == 2:
                raise SystemExit(f"{program} did not take its arguments")
            return Path(program).name if process.returncode else None
        has_failed = line.endswith("... FAILED\n")
        if has_failed or time.monotonic() > deadline:
            os.killpg(process.pid, signal.SIGKILL)
            return line.split()[1] if has_failed else None
    os.killpg(process.pid, signal.SIGKILL)
    return f"a hang of {Path(program).name}"


def catcher(number: int, reached: dict[str, set[str]], folders: dict[str, str]) -> str | None:
    """The test that catches a mutant. Those that reach it are tried, the cheapest first."""
    deadline = time.monotonic() + SUITE_SECONDS
    for program in sorted(reached, key=lambda program: (program == COVERAGE, "/suite-" not in program)):
        tests, is_suite = sorted(reached[program]), "/suite-" in program
        random.Random(number).shuffle(tests)
        tests.sort(key=lambda test: test.startswith("random/"))
        # Tests of the tool reach a mutant in another process, whose thread does not name them.
        for batch in [[]] if "main" in tests or program == COVERAGE else [tests[at : at + BATCH] for at in range(0, len(tests), BATCH)]:
            if is_suite and time.monotonic() > deadline:
                break
            if verdict := fails(program, folders[program], batch, number, deadline if is_suite else math.inf):
                return verdict
        if is_suite and (verdict := fails(SIZES, str(COPY), [], number, math.inf)):
            return verdict
    return None


def record(folders: dict[str, str]) -> Path:
    """Runs every test with no mutant, and gives the file that says which mutants each one reaches."""
    shutil.rmtree(WORK / "known", ignore_errors=True)
    (WORK / "known").mkdir()
    hits = WORK / "hits.part"
    hits.write_text("")
    for program, folder in folders.items():
        variables = ENVIRONMENT | {"MUTANT_HITS": str(hits), "MUTANT_PROGRAM": program, "RECOMP_TEST_RECORD": "1"}
        done = subprocess.run([program, *arguments(program, [])], cwd=folder, env=variables, capture_output=True, text=True, check=False)
        if done.returncode:
            raise SystemExit(f"{done.stdout[-2000:]}{done.stderr[-2000:]}{program} fails with no mutant")
    return hits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100, choices=range(1, 301), metavar="N")
    parser.add_argument("--only", type=int, nargs="*", metavar="NUMBER", help="try the last sample again, or these of it")
    args = parser.parse_args()
    sample, hits = WORK / "sample.json", WORK / "hits.tsv"
    if args.only is None:
        WORK.mkdir(parents=True, exist_ok=True)
        sample.write_text(json.dumps(list(viable_sample(args.seed, args.count).items())))
    mutants: Mutants = dict(json.loads(sample.read_text()))
    write(mutants)
    built = [line for line in cargo("test", "--workspace", "--no-run") if line.get("executable") and line["profile"]["test"]]
    folders = {line["executable"]: str(Path(line["manifest_path"]).parent) for line in built} | {COVERAGE: str(COPY)}
    cargo("build", "--workspace", "--bins")

    if not hits.exists() or any(Path(program).stat().st_mtime > hits.stat().st_mtime for program in folders):
        record(folders).replace(hits)
    reached: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for line in hits.read_text().splitlines():
        number_text, program, test = line.split("\t")
        reached[int(number_text)][program].add(test)

    caught = 0
    for number in args.only or mutants:
        verdict = catcher(number, reached[number], folders)
        caught += verdict is not None
        print(number, mutants[number]["name"], f"caught by {verdict}" if verdict else "MISSED", sep="\t", flush=True)
    print(f"{caught} of {len(args.only or mutants)} were caught")


if __name__ == "__main__":
    main()
