from props import *

scene = Scene("A reduction and a ballot in a vertex shader, checked against each other; the picture is the same for any wave size", "cross-lane", wave=32,
              sets=[{0: Buffer(uints(np.arange(64) * 37 % 61), storage=True)}])
