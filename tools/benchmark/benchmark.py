#!/usr/bin/env python3
"""Measures what a compile costs, and how good its output is. docs/performance.md gives the method."""
from __future__ import annotations

import argparse
import itertools
import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import drivers
import lavapipe
import plot
import scaling
from common import ROOT, Failed, Recomp, Shader, exit_with, find_shaders, number, run, table
from pipeline import Pipelines, Setup, on_system_radv

PARTS = ["drivers", "radv", "run", "cost", "scaling"]
# The profile nearest to RADV 22.3 on RDNA2.
OLD_RADV = ["--host", "amd", "--without", "shaderMaximalReconvergence,shaderFloatControls2,fragmentShaderBarycentric"]
LARGE_SHADER = 200  # in guest instructions
Figures = dict[str, dict[str, float]]  # by measure, then by shader


class Measure(NamedTuple):
    title: str
    target: float | None = None
    peer: float | None = None  # KytyPS5's recorded median


MEASURES = {
    "code": Measure("RADV's instructions / the guest's", 1.25, 2.7),
    "driver": Measure("RADV's compile time / on the source", 1.4, 2.9),
    "words": Measure(f"SPIR-V words / guest instruction, from {LARGE_SHADER}", 12, 29),
    "run": Measure("run time on lavapipe / the source's, lane form", 1.2),
    "cost": Measure("host instructions / guest instruction", 3000, 50000),
    "packed run": Measure("packed form: run time on lavapipe / the source's"),
    "packed words": Measure("packed form: SPIR-V words / guest instruction"),
    "packed cost": Measure("packed form: host instructions / guest instruction"),
    "growth": Measure("cost of a shader ten times as long", 13),
    "memory": Measure(f"peak MiB for {scaling.LARGE:,} instructions", 64),
}


def measure(recomp: Recomp, shader: Shader, parts: list[str], rounds: int) -> dict[str, float]:
    report = recomp.compile(shader)
    guest, wave = report["instructions"], report["wave_size"]
    is_packed = any(module["wave_form"] == "packed" for module in report["modules"])
    figures = {"guest": guest}
    if guest >= LARGE_SHADER or is_packed:
        figures["packed words" if is_packed else "words"] = sum(module["spirv_words"] for module in report["modules"]) / guest
    if "cost" in parts:
        figures["cost"] = recomp.cost(shader.capture, "--stage", shader.stage) / guest
        if is_packed:
            figures["packed cost"] = figures["cost"]
    if "run" in parts and (shader.folder / "source.json").exists():
        is_lane = recomp.compile(shader, "--subgroup-size", 8)["modules"][0]["wave_form"] == "lane"
        figures["run" if is_lane else "packed run"] = lavapipe.time_ratio(recomp, shader)
    if "radv" in parts:
        pipelines = Pipelines(recomp.work, on_system_radv(wave), rounds)
        recomp.compile(shader, *OLD_RADV, "--subgroup-size", wave)
        size = wave if shader.stage == "cs" else None
        ours = pipelines.compile(shader, recomp.work / "ours.spv", Setup(size, robust_buffers=True, robust_images=True))
        figures["code"] = ours.instructions / guest
        if shader.source.exists() and rounds > 0:
            figures["driver"] = ours.microseconds / pipelines.compile(shader, pipelines.source(shader), Setup(size)).microseconds
    return figures


def report(figures: Figures) -> None:
    columns = [key for key in ["guest", *MEASURES] if key in figures and key not in ("growth", "memory")]
    if columns:
        table(["shader", *columns], [[name, *(number(figures[key].get(name)) for key in columns)] for name in figures["guest"]])
    rows = []
    for key, (title, target, peer) in MEASURES.items():
        if values := figures.get(key):
            worst = sorted(values, key=values.__getitem__, reverse=True)[:10]
            print(f"Worst, {title}:", ", ".join(f"{name} {number(values[name])}" for name in worst), end="\n\n")
            rows.append([title, *map(number, [len(values), statistics.median(values.values()), values[worst[0]], target, peer])])
    table(["measure", "shaders", "median", "worst", "target", "KytyPS5, recorded"], rows)


def compare_all(recomp: Recomp, shaders: list[Shader], names: list[str], method: drivers.Method) -> list[str]:
    """Prints how the drivers' code for our modules compares with that for the sources. Returns the failures."""
    comparisons: dict[str, dict[str, drivers.Comparison]] = {}
    failures = []
    for name, shader in [pair for pair in itertools.product(names, shaders) if drivers.can_compile(*pair)]:
        try:
            found = drivers.compare(recomp, shader, name, method)
        except Failed as error:
            failures.append(f"{shader.name} on {name}: {error}")
            continue
        comparisons.setdefault(name, {})[shader.name] = found
        if method.listing:
            print(f"{shader.name} on {name}, ours:\n{found.ours.listing}\n{shader.name} on {name}, the source's:\n{found.source.listing}")
    drivers.report(comparisons)
    return failures


def measure_all(recomp: Recomp, shaders: list[Shader], parts: list[str], rounds: int) -> tuple[Figures, list[str]]:
    figures: Figures = {}
    failures = []

    def record(name: str, find: Callable[..., dict[str, float]], *arguments: object) -> None:
        if sys.stderr.isatty():
            print(f"{name}\x1b[K", end="\r", file=sys.stderr)
        try:
            for key, value in find(*arguments).items():
                figures.setdefault(key, {})[name] = value
        except Failed as error:
            failures.append(f"{name}: {error}")

    for shader in shaders:
        record(shader.name, measure, recomp, shader, parts, rounds)
    for shape in scaling.SHAPES if "scaling" in parts else []:
        record(shape, lambda name: {"growth": scaling.growth(recomp, name), "memory": scaling.peak_mib(recomp, name)}, shape)
    return figures, failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT / "tests/captures" / kind for kind in ("compute", "draw", "console")],
                        help="captures, or folders of them")
    parser.add_argument("--recomp", type=Path, help="the program to measure; by default a release build is made")
    parser.add_argument("--only", nargs="*", choices=PARTS, default=PARTS, help="the measures to take, beside the size")
    parser.add_argument("--tag", help="only the captures with this tag")
    parser.add_argument("--rounds", type=int, default=7, help="how many times a driver compiles each module")
    parser.add_argument("--driver", nargs="+", choices=list(drivers.TARGETS), default=list(drivers.TARGETS), help="for the part `drivers`")
    parser.add_argument("--robust-source", action="store_true", help="compile the source with the robustness that our module asks for")
    parser.add_argument("--listing", action="store_true", help="also print those drivers' code for our modules and the sources")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures here")
    parser.add_argument("--plot", type=Path, metavar="FILE.svg", help="also write a plot here")
    parser.add_argument("--work", type=Path, metavar="FOLDER", help="keep the working files here")
    args = parser.parse_args()
    if args.recomp is None:
        run("cargo", "build", "--release", "--manifest-path", ROOT / "Cargo.toml", "-p", "rdna-recomp-cli")
    shaders = [shader for shader in find_shaders(args.folders) if args.tag is None or args.tag in shader.tags]
    with tempfile.TemporaryDirectory() as temporary:
        recomp = Recomp((args.recomp or ROOT / "target/release/recomp").resolve(), (args.work or Path(temporary)).resolve())
        recomp.work.mkdir(parents=True, exist_ok=True)
        figures: Figures = {}
        failures: list[str] = []
        if args.only != ["drivers"]:
            figures, failures = measure_all(recomp, shaders, args.only, args.rounds)
            report(figures)
        if "drivers" in args.only:
            failures += compare_all(recomp, shaders, args.driver, drivers.Method(args.rounds, args.listing, args.robust_source))
    if args.json:
        args.json.write_text(json.dumps(figures, indent=1) + "\n")
    if args.plot:
        shown = [(figures[key], *MEASURES[key]) for key in ("code", "driver", "words", "run", "cost") if key in figures]
        args.plot.write_text(plot.svg([plot.Panel(title, values, target or 1, peer) for values, title, target, peer in shown]))
    for failure in failures:
        print(f"not measured: {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    exit_with(main)
