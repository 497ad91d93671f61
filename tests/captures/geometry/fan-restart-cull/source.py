from props import *

# Strips of these lengths, of which some are too short to draw.
lengths, cut = [9, 2, 130, 3, 14], np.iinfo(np.uint32).max
pieces = np.split(np.arange(sum(lengths)), np.cumsum(lengths)[:-1])
indices = np.concatenate([[*piece, cut] for piece in pieces])[:-1].astype(np.uint32)
centres = [(-0.5, -0.5), (0, 0), (0.6, -0.4), (-0.6, 0.3), (0.3, 0.9)]
rims = [np.linspace(0.1, 6, count - 1) for count in lengths]
points = np.concatenate([np.r_[[[0, 0]], 0.55 * np.c_[np.cos(rim), np.sin(rim)]] + centre for centre, rim in zip(centres, rims)])
scene = Scene("Overlapping fans with restart and 32-bit indices, through a wave32 shader that culls", wave=32, front_end="ngg-cull",
              topology="triangle_fan", indices=indices, restart=True, instances=3, streams=[Stream({0: (F2, points)})])
