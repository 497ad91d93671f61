from props import *

mesh = torus(8, 5)
scene = Scene("A legacy geometry shader that moves each triangle along its own normal", "geometry depth", wave=32,
              streams=[Stream({0: (F3, mesh.position)})], indices=mesh.indices, depth=Depth(),
              sets=[{0: Buffer(floats(camera(2.8, 0.8, 0.2)))}], targets=[Target(tolerance=Tolerance(1, 0, 12))])
scene.front_end, scene.wave = "legacy-vs", 64
