from props import *

# Every seventh index restarts the strip. They have 32 bits, and there are more than the restart search has lanes.
indices = np.where(np.arange(301) % 7 == 6, np.iinfo(np.uint32).max, np.arange(301) * 37 % 200).astype(np.uint32)
points = np.floor(noise(3, 200, 2, high=1.8) * 256) / 256 - 0.90625 + 1 / 4096
scene = Scene("Line strips become 0 to 5 points each, with a size and a primitive number", "geometry",
              topology="line_strip", indices=indices, restart=True, streams=[Stream({0: (F2, points)})])
