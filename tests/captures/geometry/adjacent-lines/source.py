from props import *

scene = Scene("Every corner of a line strip with adjacency, without indices", "geometry", size=(32, 32),
              topology="line_strip_with_adjacency", count=30, instances=3, targets=[Target(tolerance=Tolerance(0))])
