from props import *

# Strips of these lengths, of which some are too short to draw.
lengths, cut = [6, 5, 8, 11, 12, 7, 21], np.iinfo(np.uint16).max
pieces = np.split(np.arange(sum(lengths)), np.cumsum(lengths)[:-1])
indices = np.concatenate([[*piece, cut] for piece in pieces])[:-1].astype(np.uint16)
scene = Scene("Every corner of triangle strips with adjacency and restart: lone, first, odd, even and last", "geometry", size=(32, 32),
              topology="triangle_strip_with_adjacency", indices=indices, restart=True, instances=2, targets=[Target(tolerance=Tolerance(0))])
