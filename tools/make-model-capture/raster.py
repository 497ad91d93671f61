"""A reference rasterizer: which samples a triangle covers, and its weights there. Nothing in it knows RDNA or SPIR-V."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Vulkan's standard sample locations.
SAMPLE_POSITIONS = {1: [(0.5, 0.5)], 4: [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)]}


@dataclass
class Point:
    """One place in every pixel. Arrays are [y, x], and weights [y, x, vertex]."""

    x: Array
    y: Array
    z: Array
    w: Array
    linear: Array
    perspective: Array
    inside: Mask


@dataclass
class Fragments:
    """What the pixels of one triangle see, for one of their samples."""

    parameters: Array  # [vertex, parameter, channel]
    center: Point
    sample: Point
    sample_id: int
    coverage: NDArray[np.int64]
    front: bool

    def smooth(self, parameter: int, weights: Array | None = None) -> list[Array]:
        weights = self.center.perspective if weights is None else weights
        return [weights @ self.parameters[:, parameter, channel] for channel in range(4)]


def on_screen(clip: Array, viewport: tuple[int, int, int, int]) -> Array:
    left, top, width, height = viewport
    screen: Array = (clip[:, :2] / clip[:, 3:] + 1) / 2 * (width, height) + (left, top)
    return screen


def evaluate(clip: Array, screen: Array, size: int, at: tuple[float, float]) -> Point:
    y, x = np.mgrid[:size, :size] + np.array(at[::-1])[:, None, None]
    linear = np.stack([x, y, np.ones_like(x)], -1) @ np.linalg.inv(np.c_[screen, np.ones(3)])
    if (abs(linear) < 1e-5).any():
        raise SystemExit("a sample lies on the line of an edge, where drivers may differ")
    over_w = linear / clip[:, 3]
    w = 1 / over_w.sum(-1)
    return Point(x, y, over_w @ clip[:, 2], w, linear, over_w * w[..., None], (linear > 0).all(-1))


def rasterize(clip: Array, parameters: Array, size: int, samples: int, viewport: tuple[int, int, int, int]) -> list[Fragments]:
    screen = on_screen(clip, viewport)
    center = evaluate(clip, screen, size, (0.5, 0.5))
    points = [evaluate(clip, screen, size, at) for at in SAMPLE_POSITIONS[samples]]
    coverage = np.sum([point.inside.astype(np.int64) << n for n, point in enumerate(points)], axis=0)
    # With y down, a counter-clockwise triangle has a negative determinant.
    front = bool(np.linalg.det(np.c_[screen, np.ones(3)]) < 0)
    return [Fragments(parameters, center, point, n, coverage, front) for n, point in enumerate(points)]
