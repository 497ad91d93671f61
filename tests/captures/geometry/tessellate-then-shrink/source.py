from props import *

corner = np.array([[0, 0], [0.83, 0.04], [0.07, 0.81]])
points = np.concatenate([corner + origin for origin in [(-0.94, -0.93), (0.03, -0.91), (-0.92, 0.06), (0.05, 0.08)]])
scene = Scene("Tessellation, then two geometry shader instances that shrink each triangle; one patch is dropped",
              "tessellation geometry", count=12, instances=2,
              topology="patch_list", patch_control_points=3, streams=[Stream({0: (F2, points)})], targets=[Target(tolerance=Tolerance(1, 0, 16))])
