from props import *

points = noise(3, 24, 2, low=-0.9, high=0.9)
scene = Scene("Five geometry shader instances for each line overlap, so their order shows; a distance clips them", "geometry clip-distance",
              topology="line_list", count=24, instances=2, streams=[Stream({0: (F2, points)})], targets=[Target(tolerance=Tolerance(1, 0, 16))])
