from props import *

mesh = plane(3, 3)
scene = Scene("interpolateAtOffset, which moves I and J along their derivatives", "derivative",
              size=(16, 16), indices=mesh.indices, streams=[mesh.stream()], targets=[Target(F4, Tolerance(2e-3))])
