from props import *

mesh = plane(3, 3)
scene = Scene("gl_PrimitiveID after a legacy vertex shader, over shared vertices and two instances", "geometry", instances=2,
              size=(16, 16), indices=mesh.indices, streams=[mesh.stream()], front_end="legacy-vs", targets=[Target(F4, Tolerance(1e-3))])
