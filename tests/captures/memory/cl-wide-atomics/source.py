"""64-bit and compare-and-swap atomics on LDS and global memory"""
from spec import *

case = Case(3, {"src": words(768), "dst": Buffer(np.zeros(64, np.uint32), True)}, ["src", "dst"], wave=64, target="gfx1013", tags="cross-lane")
