"""Our module against the shader's own GLSL, on the drivers of tools/on-driver."""
from __future__ import annotations

import re
import statistics
from typing import NamedTuple

from common import Recomp, Shader, number, table
from pipeline import Compiled, Pipelines, Setup, on_driver

# Each driver, which is also the name of its preset, with the median, 90th percentile and worst ratio to reach.
TARGETS = {"nvidia": (1.15, 1.6, 3), "amd": (1.10, 1.6, 3), "apple": (1.30, 2.2, 4)}
# The size of a subgroup where a module requires none.
SUBGROUP_SIZES = {"nvidia": 32, "amd": 64, "apple": 32}


class Comparison(NamedTuple):
    ours: Compiled
    source: Compiled
    lanes: int  # how many of the guest's lanes one invocation of our module carries

    @property
    def ratio(self) -> float:
        return self.ours.instructions / self.lanes / max(self.source.instructions, 1)


class Method(NamedTuple):
    rounds: int
    listing: bool
    robust_source: bool  # whether the source gets the robustness that our module asks for


def can_compile(driver: str, shader: Shader) -> bool:
    """Apple's GPUs have no f64 and no 64-bit atomics, so GLSL that uses those has no count there."""
    lacking = r"\b(double|dvec\d|GL_EXT_shader_atomic_int64)\b"
    return shader.source.exists() and not (driver == "apple" and re.search(lacking, shader.source.read_text()))


def compare(recomp: Recomp, shader: Shader, driver: str, method: Method) -> Comparison:
    report = recomp.compile(shader, "--host", driver)
    module = next(module for module in report["modules"] if module["stage"] in ("compute", "fragment"))
    size = module["required_subgroup_size"]
    lanes = max(report["wave_size"] // (size or SUBGROUP_SIZES[driver]), 1) if module["wave_form"] == "packed" else 1
    asked = Setup(size, "robustBufferAccess2" in module["features"], "robustImageAccess2" in module["features"])
    pipelines = Pipelines(recomp.work, on_driver(driver), method.rounds, method.listing)
    ours = pipelines.compile(shader, recomp.work / module["file"], asked)
    plain = asked._replace(subgroup_size=None) if method.robust_source else Setup()
    return Comparison(ours, pipelines.compile(shader, pipelines.source(shader), plain), lanes)


def percentile(values: list[float], percent: int) -> float:
    """By nearest rank."""
    return sorted(values)[-(-len(values) * percent // 100) - 1]


def both(comparison: Comparison, figure: str) -> str:
    return f"{getattr(comparison.ours, figure)} / {getattr(comparison.source, figure)}"


def report(comparisons: dict[str, dict[str, Comparison]]) -> None:
    """Takes them by driver, then by shader."""
    summary = []
    for driver, shaders in comparisons.items():
        table([f"{driver}: ours / the source's", "ratio", "instructions", "lanes", "registers", "spills", "microseconds"],
              [[name, number(each.ratio), both(each, "instructions"), str(each.lanes), both(each, "registers"), both(each, "spills"),
                both(each, "microseconds")] for name, each in sorted(shaders.items(), key=lambda item: -item[1].ratio)])
        found = list(shaders.values())
        ratios = [each.ratio for each in found]
        summary.append([
            driver, str(len(found)),
            " / ".join(map(number, [statistics.median(ratios), percentile(ratios, 90), max(ratios)])),
            " / ".join(map(str, TARGETS[driver])),
            number(statistics.median(each.ours.registers / each.lanes / max(each.source.registers, 1) for each in found)),
            f"{sum(each.ours.spills > 0 for each in found)} / {sum(each.source.spills > 0 for each in found)}",
            number(statistics.median(each.ours.microseconds / each.source.microseconds for each in found)),
        ])
    table(["ours / the source's", "shaders", "instructions: median / 90th / worst", "target", "registers, median",
           "shaders that spill", "compile time, median"], summary)
