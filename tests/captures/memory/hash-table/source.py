"""Lanes insert keys with compare and swap, in a buffer and in shared memory, and count the new ones"""
from spec import *

case = Case(2, {"src": words(256, 1, 90), "table": Buffer(np.zeros(256, np.uint32)), "counts": Buffer(np.zeros(4, np.uint32), True)}, [], wave=64)
