from props import *

corner = np.array([[0, 0], [0.83, 0.04], [0.07, 0.81]])
points = np.concatenate([corner + origin for origin in [(-0.94, -0.93), (0.03, -0.91), (-0.92, 0.06), (0.05, 0.08)]])
scene = Scene("Triangle patches, partly off screen, into a wave32 domain shader that culls",
              "tessellation", count=12, wave=32, front_end="ngg-cull",
              topology="patch_list", patch_control_points=3, streams=[Stream({0: (F2, points)})], targets=[Target(tolerance=Tolerance(1, 0, 16))])
