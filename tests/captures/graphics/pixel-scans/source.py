from props import *

scene = Scene("Reductions, scans and shuffles in divergent pixels, each checked against a ballot; the picture is the same for any wave size", "loop cross-lane", wave=64,
              sets=[{0: Buffer(uints(np.arange(64) * 37 % 61), storage=True)}])
