"""How the cost of a compile grows with the length of the shader."""
from __future__ import annotations

import os
import random
import subprocess
from pathlib import Path

from common import Failed, Recomp, run

SHORT, LONG = 400, 4000
LARGE = 100_000

START = """
    s_load_dwordx4 s[4:7], s[0:1], 0
    v_lshlrev_b32 v0, 2, v0
    buffer_load_dword v1, v0, s[4:7], 0 offen
    v_mov_b32 v2, v1
"""
END = """
    buffer_store_dword v2, v0, s[4:7], 0 offen
    s_endpgm
"""
# Each is repeated, with its number in place of N.
SHAPES = {
    "straight": """
    v_fmac_f32 v2, v1, v2
    v_xor_b32 v1, N, v2
""",
    "masked ifs": """
    v_cmp_lt_u32 vcc, N, v1
    s_and_saveexec_b64 s[8:9], vcc
    s_cbranch_execz joinN
    v_fmac_f32 v2, v1, v2
    v_xor_b32 v1, N, v2
joinN:
    s_or_b64 exec, exec, s[8:9]
""",
    "early exits": """
    v_cmpx_ne_u32 N, v1
    s_cbranch_execnz onN
    s_endpgm
onN:
    v_fmac_f32 v2, v1, v2
    v_xor_b32 v1, N, v2
    buffer_store_dword v2, v0, s[4:7], 0 offen
""",
    "loops": """
    s_mov_b64 s[8:9], exec
loopN:
    v_fmac_f32 v2, v1, v2
    v_lshrrev_b32 v1, 1, v1
    v_cmpx_lt_u32 N, v1
    s_cbranch_execnz loopN
    s_mov_b64 exec, s[8:9]
    v_xor_b32 v1, v1, v2
""",
    "images": """
    s_load_dwordx8 s[12:19], s[0:1], 16 * N
    image_load v3, v[0:1], s[12:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
    v_xor_b32 v2, v3, v2
""",
    # Each block may also go to any other.
    "irreducible": """
blockN:
    v_fmac_f32 v2, v1, v2
    s_mul_i32 s2, s2, 77
    s_bitcmp1_b32 s2, 9
    s_cbranch_scc1 blockANY
""",
}
FLAGS = ["--stage", "cs", "--wave", "64"]


def assemble(recomp: Recomp, shape: str, count: int) -> Path:
    text, code = recomp.work / "scaling.s", recomp.work / f"{shape.replace(' ', '-')}-{count}.bin"
    rng = random.Random(0)
    copies = (SHAPES[shape].replace("ANY", str(rng.randint(1, count))).replace("N", str(number + 1)) for number in range(count))
    text.write_text(START + "".join(copies) + END)
    run(recomp.program, "asm", text, "-o", code, "--wave", 64)
    return code


def growth(recomp: Recomp, shape: str) -> float:
    short, long = (recomp.cost(assemble(recomp, shape, count), *FLAGS) for count in (SHORT, LONG))
    return long / short


def peak_mib(recomp: Recomp, shape: str) -> float:
    """The peak resident size of the whole process, for a shader of about `LARGE` instructions if it can be so long."""
    length = sum(line.startswith(" ") for line in SHAPES[shape].splitlines())
    # A branch reaches only 32,767 dwords.
    code = assemble(recomp, shape, min(-(-LARGE // length), 6000 if "ANY" in SHAPES[shape] else LARGE))
    child = subprocess.Popen([recomp.program, code, "-o", recomp.work / "large.spv", *FLAGS], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise Failed(f"recomp refuses {code.name}")
    return usage.ru_maxrss / 1024
