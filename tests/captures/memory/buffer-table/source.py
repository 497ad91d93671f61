"""Buffers of an array that are chosen by a constant, a loop counter, the group and the lane"""
from spec import *

case = Case(4, {**{f"src{i}": words(64 + 16 * i) for i in range(6)}, **{f"dst{i}": out(256) for i in range(2)}, "sums": Buffer(np.zeros(8, np.uint32), True)}, [4, 5], wave=32, robust=True)
