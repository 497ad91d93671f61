"""Records of 19 bytes, copied through LDS and the stack at every alignment"""
from spec import *

case = Case(2, {"src": words(608), "dst": out(608)}, ["src", "dst"], wave=32)
