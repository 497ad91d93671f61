from props import *

scene = Scene("49,152 procedural triangles, most off screen, through a shader that culls: 2,341 groups", front_end="ngg-cull",
              count=3 * 4096, instances=12, targets=[Target(tolerance=Tolerance(0))])
