from props import *

mesh = plane(3, 3)
scene = Scene("Demotes, samples and stores take turns in a loop, so helpers feed derivatives and must not store",
              "texture loop discard derivative store", size=(16, 16), indices=mesh.indices, streams=[mesh.stream()],
              sets=[{0: Texture(waves(2, 8, 8)), 1: Buffer(uints(3) + bytes(1024), storage=True, checked=True)}],
              targets=[Target(F4, Tolerance(0.04))])
