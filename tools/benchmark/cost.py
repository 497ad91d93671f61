#!/usr/bin/env python3
"""Fails if compiling the captures in costs.tsv takes over 5% more host instructions in all."""
from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

from common import HERE, ROOT, Recomp, exit_with

RECORD = HERE / "costs.tsv"
MOST_GROWTH = 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recomp", type=Path, help="a release build of the program")
    parser.add_argument("--record", action="store_true", help="write the counts in costs.tsv anew")
    args = parser.parse_args()
    before = {(capture, stage): int(count) for capture, stage, count in map(str.split, RECORD.read_text().splitlines())}
    with tempfile.TemporaryDirectory() as work:
        recomp = Recomp(args.recomp.resolve(), Path(work))
        now = {(capture, stage): int(recomp.cost(ROOT / "tests/captures" / capture, "--stage", stage)) for capture, stage in before}
    if args.record:
        RECORD.write_text("".join(f"{capture}\t{stage}\t{count}\n" for (capture, stage), count in now.items()))
        return 0
    growth = sum(now.values()) / sum(before.values()) - 1
    print(f"{sum(now.values()):,} host instructions for {len(now)} shaders: {growth:+.2%} against the record")
    return growth > MOST_GROWTH


if __name__ == "__main__":
    exit_with(main)
