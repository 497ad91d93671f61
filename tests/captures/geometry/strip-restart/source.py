from props import *

# Strips of these lengths, of which some are too short to draw.
lengths, cut = [0, 7, 2, 0, 3, 150, 1, 40, 4], np.iinfo(np.uint16).max
pieces = np.split(np.arange(sum(lengths)), np.cumsum(lengths)[:-1])
indices = np.concatenate([[*piece, cut] for piece in pieces])[:-1].astype(np.uint16)
n = np.arange(sum(lengths))
points = np.c_[n % 42 // 2 / 11 - 0.93, n // 42 * 0.36 + n % 2 * 0.3 - 0.9] + noise(1, len(n), 2, high=0.03)
scene = Scene("Instanced triangle strips with restart: primitive numbers, the order of corners, and which one provokes", "geometry",
              topology="triangle_strip", indices=indices, restart=True, instances=2, streams=[Stream({0: (F2, points)})])
