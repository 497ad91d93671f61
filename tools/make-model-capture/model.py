"""A draw as assembly and registers, with a model of what it should give. A capture's source.py sets `case` to a Case."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from raster import Array, Fragments, rasterize

SIZE = 16
VERTICES_ADDRESS = 0x200200000
# Formats by their channels and their type in memory.
FORMATS = {
    "R32G32B32A32_SFLOAT": (4, "<f4"),
    "R32G32_SFLOAT": (2, "<f4"),
    "R16G16B16A16_SFLOAT": (4, "<f2"),
    "R32G32B32A32_UINT": (4, "<u4"),
}
FLOAT4 = "R32G32B32A32_SFLOAT"
# An S# that clamps, and takes the nearest texel of the nearest level.
NEAREST = [0x92, 0xFFF000, 1 << 26, 0]

PROLOGUE = """
    s_and_b32 s0, s3, 0xff
    s_bfe_u32 s1, s3, 0x80008
    s_lshl_b32 vcc_lo, s1, 12
    s_or_b32 m0, vcc_lo, s0
    s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
    s_sub_i32 vcc_lo, 64, s1
    s_lshr_b64 exec, -1, vcc_lo
    exp prim v0, off, off, off done
    s_waitcnt expcnt(0)
    s_sub_i32 vcc_lo, 64, s0
    s_lshr_b64 exec, -1, vcc_lo
"""


def clip_space(*corners: tuple[float, float, float, float]) -> Array:
    """Positions from (x, y, z, w), with x and y in pixels and z after the division."""
    return np.array([[(2 * x / SIZE - 1) * w, (2 * y / SIZE - 1) * w, z * w, w] for x, y, z, w in corners])


# A front face and a back face that do not overlap, both in perspective.
TRIANGLES = clip_space(
    (0.3125, 0.5625, 0.25, 1), (1.1875, 15.3125, 0.5, 2), (13.8125, 1.25, 0.75, 4),
    (15.5625, 2.3125, 0.5, 2), (15.1875, 15.6875, 0.125, 1), (2.875, 15.4375, 0.875, 0.5),
)


def noise(*shape: int) -> Array:
    """Multiples of 1/64 below 1, which halves hold exactly. They do not depend on numpy's generator."""
    n = np.arange(int(np.prod(shape)), dtype=np.int64) + 1
    values: Array = (n * n * 7919 % 1009 % 64 / 64).reshape(shape)
    return values


def interpolate(vgpr: int, attribute: int, channels: str = "xyzw", weights: int = 0) -> str:
    """Assembly that interpolates channels into consecutive VGPRs, with I and J from `weights` on."""
    return "".join(
        f"v_interp_p{step + 1}_f32 v{vgpr + n}, v{weights + step}, attr{attribute}.{channel}\n"
        for n, channel in enumerate(channels)
        for step in range(2)
    )


def fetch(targets: Sequence[str], index: str = "v5", resource: str = "s[8:11]") -> str:
    """Assembly that loads a vector for each export target, from v12 on."""
    loads = (f"buffer_load_dwordx4 v[{12 + 4 * n}:{15 + 4 * n}], {index}, {resource}, 0 idxen offset:{16 * n}\n" for n in range(len(targets)))
    return "".join(loads) + "s_waitcnt vmcnt(0)\n"


def export(targets: Sequence[str]) -> str:
    """Assembly that exports what `fetch` loaded."""
    last_position = max(target for target in targets if target.startswith("pos"))
    return "".join(
        f"exp {target} {', '.join(f'v{12 + 4 * n + c}' for c in range(4))}{' done' * (target == last_position)}\n"
        for n, target in enumerate(targets)
    )


@dataclass
class Image:
    """A linear image. Each level is [slice, row, byte], where a row of a compressed format is one of blocks."""

    address: int
    format: int
    type: int
    size: tuple[int, int]
    levels: Sequence[NDArray[np.uint8]]

    def descriptor(self) -> list[int]:
        (width, height), last_level = self.size, len(self.levels) - 1
        return [
            self.address >> 8 & 0xFFFFFFFF, self.address >> 40 | self.format << 20 | (width - 1 & 3) << 30,
            (width - 1) >> 2 | (height - 1) << 14 | 1 << 31, 0xFAC | last_level << 16 | self.type << 28,
            len(self.levels[0]) - 1, last_level << 4, 0, 0,
        ]

    def layout(self) -> list[dict[str, int]]:
        starts = np.cumsum([0, *(level.size for level in self.levels)])
        return [{"offset": int(at), "row_pitch": level.shape[2], "slice_pitch": level[0].size} for at, level in zip(starts, self.levels)]


@dataclass
class Shaded:
    """What a model gives for the fragments of one triangle."""

    colors: Sequence[Sequence[ArrayLike] | None]  # by target; a channel that is NaN is not written
    keep: ArrayLike = True
    depth: ArrayLike | None = None
    stencil: ArrayLike = 0


@dataclass
class Case:
    description: str
    tags: str
    ps: str
    shade: Callable[[Fragments], Shaded] | None
    registers: dict[str, int] = field(default_factory=dict)
    positions: Array = field(default_factory=lambda: TRIANGLES)
    parameters: Array = field(default_factory=lambda: noise(6, 1, 4))  # [vertex, parameter, channel]
    extra_positions: Array | None = None  # [vertex, export, channel]
    vertex: str | None = None  # with none, a pass-through NGG shader that exports the vectors in order
    vertex_stage: str = "gs"
    vertex_user_data: Sequence[int] = ()  # after the V# of the vertices
    vertex_memory: Array | None = None  # with none, the positions and parameters
    ps_user_data: Sequence[int] = ()
    routines: dict[str, tuple[int, str]] = field(default_factory=dict)  # regions of code, with their addresses
    back: str | None = None  # the vertex shader's back half
    buffers: dict[str, tuple[int, bytes]] = field(default_factory=dict)  # zeros at first: address, and what they become
    images: Sequence[Image] = ()
    targets: Sequence[str] = (FLOAT4,)
    clear: float = 0
    tolerance: float = 1e-4
    draw: dict[str, Any] = field(default_factory=dict)
    # For each triangle: its layer and viewport, or None if it is not drawn.
    routes: Sequence[tuple[int, int] | None] | None = None
    picture: Callable[[], Array] | None = None  # in place of `shade`, for other primitives

    def exports(self) -> list[str]:
        positions = 1 + (0 if self.extra_positions is None else self.extra_positions.shape[1])
        return [f"pos{n}" for n in range(positions)] + [f"param{n}" for n in range(self.parameters.shape[1])]

    def vertices(self) -> Array:
        if self.vertex_memory is not None:
            return self.vertex_memory
        parts = [self.positions[:, None], self.extra_positions, self.parameters]
        return np.concatenate([part for part in parts if part is not None], axis=1)

    def render(self) -> dict[str, Array]:
        """Each output as [layer, y, x, channel]."""
        if self.shade is None:
            return {"color0": self.picture()} if self.picture else {}
        samples = self.draw.get("samples", 1)
        shape = (samples, self.draw.get("layers", 1), SIZE, SIZE)
        depth_target = self.draw.get("depth_target")
        colors = [np.full((*shape, 4), float(self.clear)) for _ in self.targets]
        depth, stencil = np.full(shape, depth_target["clear"] if depth_target else np.inf), np.zeros(shape)
        for n, route in enumerate(self.routes or [(0, 0)] * (len(self.positions) // 3)):
            if route is None:
                continue
            corners, viewport = slice(3 * n, 3 * n + 3), self.draw.get("viewports", [(0, 0, SIZE, SIZE)])[route[1]]
            for fragments in rasterize(self.positions[corners], self.parameters[corners], SIZE, samples, viewport):
                shaded, at = self.shade(fragments), (fragments.sample_id, route[0])
                z = np.asarray(fragments.sample.z if shaded.depth is None else shaded.depth)
                passes = fragments.sample.inside & np.asarray(shaded.keep) & (z < depth[at])
                np.copyto(depth[at], z, where=passes & bool(depth_target))
                np.copyto(stencil[at], shaded.stencil, where=passes)
                for image, channels in zip(colors, shaded.colors, strict=True):
                    for channel, value in enumerate(channels or []):
                        np.copyto(image[at][..., channel], value, where=passes & ~np.isnan(value))
        outputs = {f"color{n}": image.mean(axis=0) for n, image in enumerate(colors)}
        if depth_target:
            outputs["depth"] = depth[0]
            outputs |= {"stencil": stencil[0]} if "stencil" in depth_target else {}
        return outputs
