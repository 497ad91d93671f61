"""The shaders to measure, and running the programs that measure them."""
from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ICDS = Path("/usr/share/vulkan/icd.d")
ONE_COMPILE = "recomp::source::Source::translate"
# Callgrind counts each byte of a `rep movsb` or `rep stosb` as an instruction.
NO_REP_STRINGS = {"GLIBC_TUNABLES": "glibc.cpu.x86_rep_movsb_threshold=0x7fffffff:glibc.cpu.x86_rep_stosb_threshold=0x7fffffff"}


class Failed(Exception):
    """A program ended with an error."""


def exit_with(main: Callable[[], int]) -> NoReturn:
    """Runs a script. A program that fails, or a missing file, ends it with one line."""
    try:
        sys.exit(main())
    except (Failed, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).stem}: {error}")


def run(*command: object, stdin: str = "", env: dict[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    done = subprocess.run(words, input=stdin, env=os.environ | (env or {}), capture_output=True, text=True, check=False)
    if done.returncode != 0:
        said = (done.stderr.strip() or done.stdout.strip() or f"status {done.returncode}").splitlines()
        raise Failed(f"{Path(words[0]).name}: {said[0]}")
    return done


def number(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.2f}"


def table(head: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(head, *rows)]
    for row in [head, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print()


def driver(variable: str, default: str) -> dict[str, str]:
    """The environment that picks one Vulkan driver."""
    icd = os.environ.get(variable, default)
    return {"VK_ICD_FILENAMES": icd, "VK_DRIVER_FILES": icd}


@dataclass(frozen=True)
class Shader:
    folder: Path
    stage: str

    @property
    def name(self) -> str:
        return f"{self.folder.parent.name}/{self.folder.name}"

    @property
    def capture(self) -> Path:
        return self.folder / "capture.json"

    @property
    def source(self) -> Path:
        """Its GLSL, which need not exist."""
        return self.folder / ("source.comp" if self.stage == "cs" else "source.frag")

    @property
    def tags(self) -> list[str]:
        expect = self.folder / "expect.json"
        return list(json.loads(expect.read_text()).get("tags", [])) if expect.exists() else []


def find_shaders(folders: list[Path]) -> list[Shader]:
    """The compute and pixel shaders of the captures under these folders."""
    files = sorted(file for folder in folders for file in folder.resolve().rglob("capture.json"))
    return [Shader(file.parent, stage) for file in files for stage in ("cs", "ps") if stage in json.loads(file.read_text())["shaders"]]


@dataclass(frozen=True)
class Recomp:
    program: Path
    work: Path

    def compile(self, shader: Shader, *flags: object) -> dict[str, Any]:
        """Its report. The main module is `ours.spv`."""
        done = run(self.program, shader.capture, "--stage", shader.stage, "-o", self.work / "ours.spv", "--json", *flags)
        return dict(json.loads(done.stdout))

    def cost(self, *arguments: object) -> float:
        """Host instructions for the second of two compiles, under callgrind."""
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={self.work / 'callgrind'}",
            f"--toggle-collect={ONE_COMPILE}", f"--zero-before={ONE_COMPILE}",
            self.program, "bench", *arguments, "--iterations", 2, env=NO_REP_STRINGS)
        count = int(re.findall(r"^summary: (\d+)", (self.work / "callgrind").read_text(), re.MULTILINE)[0])
        if count == 0:
            raise Failed(f"{self.program.name} has no symbol {ONE_COMPILE}")
        return count
