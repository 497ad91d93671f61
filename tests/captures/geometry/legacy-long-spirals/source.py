from props import *

points = [(-0.5, -0.45), (0.45, -0.4), (-0.4, 0.5), (0.5, 0.45)]
scene = Scene("Each point becomes a line strip of up to 90 vertices, so a group takes two waves", "geometry",
              topology="point_list", count=4, streams=[Stream({0: (F2, points)})], targets=[Target(tolerance=Tolerance(1, 0, 16))])
scene.front_end, scene.wave = "legacy-vs", 64
