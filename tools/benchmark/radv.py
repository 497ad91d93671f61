"""What RADV makes of a module, and how long it takes."""
from __future__ import annotations

import json
import struct
from pathlib import Path
from typing import NamedTuple

from common import HERE, ICDS, Shader, driver, run

# The profile nearest to RADV 22.3 on RDNA2.
HOST = ["--host", "amd", "--without", "shaderMaximalReconvergence,fragmentShaderBarycentric"]
ARRAY_LENGTH = 1024  # for unsized arrays of descriptors

# SPIR-V's numbers.
IMAGE, SAMPLER, SAMPLED_IMAGE, ARRAY, RUNTIME_ARRAY, POINTER, CONSTANT, VARIABLE, DECORATE = 25, 26, 27, 28, 29, 32, 43, 59, 71
LOCATION, BINDING, DESCRIPTOR_SET = 30, 33, 34
INPUT, UNIFORM, BUFFER_DIMENSION = 1, 2, 5

# VkFormat, of the first format of each layout, and what each kind of number adds.
LAYOUTS = {"R8": 9, "R8G8": 16, "R8G8B8A8": 37, "B8G8R8A8": 44, "A2B10G10R10": 64, "R16": 70, "R16G16": 77, "R16G16B16A16": 91,
           "R32": 94, "R32G32": 97, "R32G32B32A32": 103}
NUMBERS = {"UNORM": 0, "SNORM": 1, "UINT": 4, "SINT": 5, "SFLOAT": 6, "SRGB": 6}


class Compiled(NamedTuple):
    instructions: int
    nanoseconds: int
    listing: str


def interface(module: Path) -> tuple[list[str], set[int]]:
    """A module's `binding` lines for radv.c, and the locations of its inputs."""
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


class Radv:
    def __init__(self, work: Path) -> None:
        self.work, self.program = work, work / "radv"
        if not self.program.exists():
            run("cc", "-O1", HERE / "radv.c", "-lvulkan", "-o", self.program)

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

    def compile(self, shader: Shader, module: Path, wave: int, *, robust: bool, rounds: int, listing: bool = False) -> Compiled:
        lines, locations = interface(module)
        stages = [module]
        if shader.stage == "ps":
            stages.append(self.vertex_shader(locations))
            for target in json.loads(shader.capture.read_text())["draw"].get("color_targets", []):
                layout, number = target["format"].split("_")[:2]
                lines.append(f"color {LAYOUTS[layout] + NUMBERS[number]}")
        env = driver("RADV_ICD", str(ICDS / "radeon_icd.x86_64.json")) | {
            "RADV_FORCE_FAMILY": "navi21", "RADV_DEBUG": "nocache", "RADV_PERFTEST": "pswave32" if wave == 32 else ""}
        script = "\n".join(lines + ["listing"] * listing)
        figures, _, text = run(self.program, rounds, int(robust), wave, *stages, stdin=script, env=env).stdout.partition("\n")
        instructions, nanoseconds = map(int, figures.split())
        return Compiled(instructions, nanoseconds, text)
