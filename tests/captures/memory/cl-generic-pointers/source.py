"""One pointer that leads to global memory, LDS or the stack, by lane"""
from spec import *

case = Case(2, {"src": words(256), "dst": out(512)}, ["src", "dst"], wave=64, flags="-Xclang -target-feature -Xclang +enable-flat-scratch")
