#!/usr/bin/env python3
"""Prints the SPIR-V words for each guest instruction, over a seeded sample of the ROCm kernels, for the default host."""
from __future__ import annotations

import argparse
import csv
import json
import random
import statistics
import tempfile
from pathlib import Path

from common import exit_with, run

SAMPLE = 400


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recomp", type=Path, help="the program to measure")
    parser.add_argument("kernels", type=Path, help="the folder that tools/extract-rocm-kernels filled")
    args = parser.parse_args()
    kernels = list(csv.DictReader((args.kernels / "kernels.tsv").read_text().splitlines(), delimiter="\t"))
    words, instructions = [], []
    with tempfile.TemporaryDirectory() as folder:
        for kernel in random.Random(1).sample(kernels, SAMPLE):
            code = args.kernels / "objects" / kernel["object"]
            done = run(args.recomp, code, "--kernel", kernel["symbol"], "-o", Path(folder) / "out.spv", "--json")
            report = json.loads(done.stdout)
            words.append(sum(module["spirv_words"] for module in report["modules"]))
            instructions.append(report["instructions"])
    ratios = [size / count for size, count in zip(words, instructions, strict=True)]
    print(f"{sum(words) / sum(instructions):.1f} in all, {statistics.median(ratios):.1f} in the median, {max(ratios):.1f} at worst")
    return 0


if __name__ == "__main__":
    exit_with(main)
