from props import *

mesh = plane(3, 3)
scene = Scene("A waterfall loop and atomics that are merged across the wave, in a vertex shader", "texture cross-lane atomic",
              size=(16, 16), indices=mesh.indices, streams=[mesh.stream()], targets=[Target(F4, Tolerance(0.02))],
              sets=[{0: [Texture(waves(n, 8, 8)) for n in range(3)], 1: Buffer(bytes(8), storage=True, checked=True)}],
              needs_descriptor_indexing=True)
