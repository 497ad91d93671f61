"""What a driver makes of a module, and how long it takes."""
from __future__ import annotations

import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from common import HERE, ICDS, ROOT, Shader, driver, run

ARRAY_LENGTH = 1024  # for unsized arrays of descriptors

# SPIR-V's numbers.
IMAGE, SAMPLER, SAMPLED_IMAGE, ARRAY, RUNTIME_ARRAY, POINTER, CONSTANT, VARIABLE, DECORATE = 25, 26, 27, 28, 29, 32, 43, 59, 71
LOCATION, BINDING, DESCRIPTOR_SET = 30, 33, 34
INPUT, UNIFORM, BUFFER_DIMENSION = 1, 2, 5

# VkFormat, of the first format of each layout, and what each kind of number adds.
LAYOUTS = {"R8": 9, "R8G8": 16, "R8G8B8A8": 37, "B8G8R8A8": 44, "A2B10G10R10": 64, "R16": 70, "R16G16": 77, "R16G16B16A16": 91,
           "R32": 94, "R32G32": 97, "R32G32B32A32": 103, "B10G11R11": 122}
NUMBERS = {"UNORM": 0, "SNORM": 1, "UINT": 4, "SINT": 5, "SFLOAT": 6, "SRGB": 6, "UFLOAT": 0}

# The names that RADV, NVK and Honeykrisp give their statistics.
INSTRUCTIONS = ("Instructions", "Instruction count")
REGISTERS = ("VGPRs", "Number of GPRs", "GPRs")
SPILLS = ("Spilled SGPRs", "Spilled VGPRs", "Spills to memory", "Spills")


class Compiled(NamedTuple):
    instructions: int
    registers: int
    spills: int
    microseconds: int
    listing: str


class Setup(NamedTuple):
    """What a module asks of its pipeline and device."""

    subgroup_size: int | None = None
    robust_buffers: bool = False
    robust_images: bool = False


def on_driver(name: str) -> list[object]:
    """What to put before a program so that it runs on that driver of Mesa 26."""
    return [ROOT / "tools/on-driver", name]


def on_system_radv(wave: int) -> list[object]:
    """The same for the system's RADV, as an RDNA2 device whose pixel shaders have waves of this size."""
    env = driver("RADV_ICD", str(ICDS / "radeon_icd.x86_64.json")) | {
        "RADV_FORCE_FAMILY": "navi21", "RADV_DEBUG": "nocache", "RADV_PERFTEST": "pswave32" if wave == 32 else ""}
    return ["env", *(f"{name}={value}" for name, value in env.items())]


def interface(module: Path) -> tuple[list[str], set[int]]:
    """A module's `binding` lines for pipeline.c, and the locations of its inputs."""
    data = module.read_bytes()
    words, at = struct.unpack(f"<{len(data) // 4}I", data), 5
    defined: dict[int, tuple[int, ...]] = {}
    decorations: dict[tuple[int, int], int] = {}
    bindings: dict[tuple[int, int], str] = {}
    locations: set[int] = set()
    while at < len(words):
        op, operands = words[at] & 0xFFFF, words[at + 1 : at + (words[at] >> 16)]
        at += len(operands) + 1
        if op == DECORATE:
            decorations[operands[0], operands[1]] = operands[-1]
        elif IMAGE <= op <= POINTER:
            defined[operands[0]] = (op, *operands[1:])
        elif op == CONSTANT:
            defined[operands[1]] = operands[2:]
        elif op == VARIABLE:
            pointer, name, storage = operands[:3]
            pointee, count = defined.get(defined[pointer][2], (0,)), 1
            if pointee[0] in (ARRAY, RUNTIME_ARRAY):
                count = defined[pointee[2]][0] if pointee[0] == ARRAY else ARRAY_LENGTH
                pointee = defined.get(pointee[1], (0,))
            if (name, BINDING) in decorations:
                place = (decorations[name, DESCRIPTOR_SET], decorations[name, BINDING])
                bindings[place] = f"binding {place[0]} {place[1]} {descriptor_type(pointee, storage, defined)} {count}"
            elif storage == INPUT and (name, LOCATION) in decorations:
                locations.update(range(decorations[name, LOCATION], decorations[name, LOCATION] + count))
    return list(bindings.values()), locations


def descriptor_type(pointee: tuple[int, ...], storage: int, defined: dict[int, tuple[int, ...]]) -> int:
    """VkDescriptorType."""
    if pointee[0] == SAMPLED_IMAGE:
        return 4 if defined[pointee[1]][2] == BUFFER_DIMENSION else 1
    if pointee[0] == IMAGE:
        return (4 if pointee[2] == BUFFER_DIMENSION else 2) + (pointee[6] == 2)
    return 0 if pointee[0] == SAMPLER else 6 if storage == UNIFORM else 7


def glslang(source: Path, output: Path) -> Path:
    run("glslangValidator", "--quiet", "--target-env", "vulkan1.2", source, "-o", output)
    return output


@dataclass(frozen=True)
class Pipelines:
    work: Path
    launcher: list[object]
    rounds: int
    listing: bool = False

    def program(self) -> Path:
        program = self.work / "pipeline"
        if not program.exists():
            run("cc", "-O1", HERE / "pipeline.c", "-lvulkan", "-o", program)
        return program

    def source(self, shader: Shader) -> Path:
        """The module of the shader's own GLSL."""
        module = self.work / f"source-{shader.name.replace('/', '-')}.spv"
        is_current = module.exists() and module.stat().st_mtime > shader.source.stat().st_mtime
        return module if is_current else glslang(shader.source, module)

    def vertex_shader(self, locations: set[int]) -> Path:
        """One whose outputs all differ, so that linking removes none of the pixel shader's work."""
        module = self.work / f"vertex-{sum(1 << location for location in locations):x}.spv"
        if not module.exists():
            outputs = "".join(f"layout(location = {n}) out vec4 o{n};" for n in locations)
            stores = "".join(f"o{n} = gl_VertexIndex * (vec4(1, 2, 3, 4) + {4 * n});" for n in locations)
            source = self.work / "outputs.vert"
            source.write_text(f"#version 460\n{outputs} void main() {{ gl_Position = vec4(gl_VertexIndex); {stores} }}")
            glslang(source, module)
        return module

    def compile(self, shader: Shader, module: Path, setup: Setup) -> Compiled:
        lines, locations = interface(module)
        stages = [module]
        if shader.stage == "ps":
            stages.append(self.vertex_shader(locations))
            for target in json.loads(shader.capture.read_text())["draw"].get("color_targets", []):
                layout, number = target["format"].split("_")[:2]
                lines.append(f"color {LAYOUTS[layout] + NUMBERS[number]}")
        wishes = {f"subgroup {setup.subgroup_size}": setup.subgroup_size, "robust-buffers": setup.robust_buffers,
                  "robust-images": setup.robust_images, "listing": self.listing}
        lines += [line for line, wanted in wishes.items() if wanted]
        output = run(*self.launcher, self.program(), self.rounds, *stages, stdin="\n".join(lines)).stdout
        statistics, _, listing = output.partition("\n\n")
        figures = {name: int(value) for value, name in (line.split(" ", 1) for line in statistics.splitlines())}
        instructions, registers, spills = (sum(figures.get(name, 0) for name in names) for names in (INSTRUCTIONS, REGISTERS, SPILLS))
        return Compiled(instructions, registers, spills, figures["nanoseconds"] // 1000, listing)
