from props import *

scene = Scene("12,288 patches: more than the guest's rings hold at once", "tessellation", topology="patch_list", patch_control_points=4,
              count=4 * 4096, instances=3, targets=[Target(tolerance=Tolerance(0))])
