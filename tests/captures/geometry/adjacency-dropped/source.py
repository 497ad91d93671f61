from props import *

points = noise(2, 40, 2, low=-1.2, high=1.2)
scene = Scene("A triangle list with adjacency and no geometry shader, whose pixel shader reads the primitive's number", front_end="ngg-cull",
              topology="triangle_list_with_adjacency", count=40, instances=2, streams=[Stream({0: (F2, points)})])
