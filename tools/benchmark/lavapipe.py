"""The run time of a `bench` capture on lavapipe, against that of its source.

A program's start, its compiles and its copies cost the same for any number of rounds, so each time is the difference in CPU
time between a long run and a run of one round.
"""
from __future__ import annotations

import json
import os
import resource
import shutil
import struct
from collections.abc import Callable

from common import ICDS, ROOT, Recomp, Shader, driver, run

DESCRIPTOR_TYPES = {"uniform_buffer": 6, "storage_buffer": 7}
SECONDS = 0.3  # that the source's long run lasts at least
REPEATS = 3


def cpu_time(*command: object, stdin: str = "", env: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command, stdin=stdin, env=env)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_ratio(recomp: Recomp, shader: Shader) -> float:
    folder, program = recomp.work / "bench" / shader.folder.name, recomp.work / "vulkan"
    shutil.copytree(shader.folder, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    if not program.exists():
        run("cc", "-O1", ROOT / "tools/make-compute-capture/vulkan.c", "-lvulkan", "-o", program)
    capture, source = json.loads(shader.capture.read_text()), json.loads((folder / "source.json").read_text())
    env = driver("LAVAPIPE_ICD", os.environ.get("VK_ICD_FILENAMES", str(ICDS / "lvp_icd.x86_64.json"))) | {
        "LP_NUM_THREADS": "1", "MESA_SHADER_CACHE_DIR": str(recomp.work / "mesa")}

    def ours(rounds: int) -> float:
        capture["shaders"]["cs"]["user_data"][source["push_user_data"][0]] = rounds
        (folder / "capture.json").write_text(json.dumps(capture))
        return cpu_time(recomp.program, "run", folder / "capture.json", "-o", folder / "got", env=env)

    def theirs(rounds: int) -> float:
        layout, buffers = [], []
        for item in source["bindings"]:
            region = next(region for region in capture["memory"] if region["name"] == item["memory"])
            place, kind, copy = f"{item['set']} {item['binding']}", DESCRIPTOR_TYPES[item["type"]], folder / f"{item['memory']}.data"
            copy.write_bytes((folder / region["file"]).read_bytes() if "file" in region else bytes(region["size"]))
            layout.append(f"binding {place} {kind} 1")
            buffers.append(f"buffer {place} 0 {kind} 0 {copy} 0")
        push = [rounds, *source["push_constants"][1:]]
        (folder / "push").write_bytes(struct.pack(f"<{len(push)}I", *push))
        dispatch = f"dispatch {' '.join(map(str, capture['dispatch']['groups']))} {folder / 'push'}"
        script = "\n".join([*layout, "pipeline", *buffers, dispatch])
        return cpu_time(program, folder / "source.spv", "main", 0, 1, stdin=script, env=env)

    def least(time: Callable[[int], float], rounds: int) -> float:
        return min(time(rounds) for _ in range(REPEATS))

    our_start, their_start = least(ours, 1), least(theirs, 1)
    rounds = source["push_constants"][0]
    # Lavapipe may end a loop after 65,535 rounds.
    while (seconds := theirs(rounds) - their_start) < SECONDS and rounds < 1 << 14:
        rounds *= 4 if seconds < SECONDS / 4 else 2
    return (least(ours, rounds) - our_start) / (least(theirs, rounds) - their_start)
