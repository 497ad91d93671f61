#!/usr/bin/env python3
"""Make draw captures from assembly and a model of its intent: `make.py FOLDER...`, each with a source.py."""
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True

from model import FORMATS, PROLOGUE, SIZE, VERTICES_ADDRESS, Case, export, fetch

LLVM_MC = os.environ.get("LLVM_MC", "llvm-mc-22")
LLVM_OBJCOPY = os.environ.get("LLVM_OBJCOPY", "llvm-objcopy-22")
USUAL_RSRC1 = 0x2C000F
# All four channels of 32-bit floats, bounds checked by index.
VERTEX_DESCRIPTOR_FLAGS = 0x1014FAC


def assemble(text: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        target = ["-triple=amdgcn", "-mcpu=gfx1013", "-mattr=+wavefrontsize64"]
        subprocess.run([LLVM_MC, *target, "-filetype=obj", "-o", f"{folder}/o"], input=text, text=True, check=True)
        subprocess.run([LLVM_OBJCOPY, "-O", "binary", "-j", ".text", f"{folder}/o", f"{folder}/bin"], check=True)
        return Path(folder, "bin").read_bytes()


def registers(case: Case, vertex_user_data: int) -> dict[str, str]:
    stage, count = case.vertex_stage.upper(), case.parameters.shape[1]
    values = {
        f"SPI_SHADER_PGM_RSRC1_{stage}": USUAL_RSRC1 | (3 << 24 if stage == "VS" else 3 << 29),
        f"SPI_SHADER_PGM_RSRC2_{stage}": vertex_user_data << 1 | (0 if stage == "VS" else 3 << 16),
        "SPI_SHADER_PGM_RSRC1_PS": USUAL_RSRC1,
        "SPI_SHADER_PGM_RSRC2_PS": len(case.ps_user_data) << 1,
        "VGT_SHADER_STAGES_EN": 0x10000 if stage == "VS" else 0x2012010,
        "VGT_PRIMITIVE_TYPE": 4,
        "VGT_GS_OUT_PRIM_TYPE": 2,
        "GE_CNTL": 0x8040,
        "GE_MAX_OUTPUT_PER_SUBGROUP": 0x40,
        "VGT_GS_ONCHIP_CNTL": 0x10020040,
        "VGT_ESGS_RING_ITEMSIZE": 1,
        "SPI_SHADER_POS_FORMAT": int("4" * (len(case.exports()) - count), 16),
        "SPI_VS_OUT_CONFIG": (count - 1) << 1,
        "SPI_PS_INPUT_ENA": 2,
        "SPI_SHADER_COL_FORMAT": int("9" * len(case.targets), 16),
        "CB_SHADER_MASK": int("f" * len(case.targets), 16),
        "DB_SHADER_CONTROL": 0x10,
        **{f"SPI_PS_INPUT_CNTL_{n}": n for n in range(count)},
        **case.registers,
    }
    values.setdefault("SPI_PS_INPUT_ADDR", values["SPI_PS_INPUT_ENA"])
    values.setdefault("SPI_PS_IN_CONTROL", sum(name.startswith("SPI_PS_INPUT_CNTL") for name in values))
    return {name: hex(value) for name, value in values.items()}


def write_capture(case: Case, folder: Path) -> None:
    def file(name: str, data: bytes) -> str:
        (folder / f"{name}.bin").write_bytes(data)
        return f"{name}.bin"

    def shader(stage: str, address: int, text: str, user_data: list[int]) -> dict[str, Any]:
        return {"file": file(stage, assemble(text)), "address": hex(address), "user_data": [hex(n) for n in user_data]}

    vertices = case.vertices().astype("<f4")
    descriptor = [VERTICES_ADDRESS % 2**32, VERTICES_ADDRESS >> 32 | vertices[0].nbytes << 16, len(vertices), VERTEX_DESCRIPTOR_FLAGS]
    user_data = [*descriptor, *case.vertex_user_data]
    text = case.vertex or PROLOGUE + fetch(case.exports()) + export(case.exports()) + "s_endpgm\n"
    vertex = shader(case.vertex_stage, 0x800123400, text, user_data)
    if case.back:
        vertex["back"] = {"file": file("back", assemble(case.back)), "address": "0x900777700"}
    memory: list[dict[str, Any]] = [{"name": "vertices", "address": hex(VERTICES_ADDRESS), "file": file("vertices", vertices.tobytes())}]
    memory += [{"name": name, "address": hex(at), "file": file(name, assemble(text))} for name, (at, text) in case.routines.items()]
    memory += [{"name": name, "address": hex(at), "size": len(data)} for name, (at, data) in case.buffers.items()]
    images = {f"image{n}": image for n, image in enumerate(case.images)}
    for name, image in images.items():
        memory.append({"name": name, "address": hex(image.address), "file": file(name, b"".join(map(bytes, image.levels)))})
    draw = {"topology": "triangle_list", "vertex_count": len(case.positions), "instance_count": 1, "width": SIZE, "height": SIZE} | case.draw
    blend = {"blend": draw.pop("blend")} if "blend" in draw else {}
    draw["color_targets"] = [{"name": f"color{n}", "format": name, "clear": [case.clear] * 4} | blend for n, name in enumerate(case.targets)]
    capture = {
        "format": 1,
        "description": case.description,
        "target": "gfx1013",
        "shaders": {case.vertex_stage: vertex, "ps": shader("ps", 0x800456700, case.ps, list(case.ps_user_data))},
        "registers": registers(case, len(user_data)),
        "memory": memory,
        "draw": draw,
    } | ({"images": [{"memory": name, "levels": image.layout()} for name, image in images.items()]} if images else {})
    (folder / "capture.json").write_text(json.dumps(capture, indent=2) + "\n")


def write_expectation(case: Case, folder: Path) -> None:
    outputs: dict[str, tuple[bytes, str]] = {name: (data, "") for name, (_, data) in case.buffers.items()}
    for name, image in case.render().items():
        if name.startswith("color"):
            channels, element = FORMATS[case.targets[int(name[5:])]]
            image = image[..., :channels]
        else:
            element = "<f4" if name == "depth" else "u1"
        outputs[name] = (image.astype(element).tobytes(), element)
    rules = []
    for name, (data, element) in outputs.items():
        (folder / f"expect-{name}.bin").write_bytes(data)
        close = {"type": f"f{8 * int(element[2])}", "abs": case.tolerance} if element.startswith("<f") else {}
        rules.append({"name": name, "file": f"expect-{name}.bin"} | close)
    tags = ["draw", "wave64", "legacy-vs" if case.vertex_stage == "vs" else "ngg", *case.tags.split()]
    expect = {"origin": "a model of the program's intent; not measured on hardware", "tags": tags, "outputs": rules}
    (folder / "expect.json").write_text(json.dumps(expect, indent=2) + "\n")


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    for folder in map(Path, sys.argv[1:]):
        case: Case = runpy.run_path(str(folder / "source.py"))["case"]
        write_capture(case, folder)
        write_expectation(case, folder)


if __name__ == "__main__":
    main()
