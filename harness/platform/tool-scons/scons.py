"""Starts the SCons that pip installed."""

import atexit
import gc
import runpy
import sys

# On a file system that ignores case, this file would hide the SCons package.
del sys.path[0]
# Most of a short build is imports, which make many objects and no garbage.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
runpy.run_module("SCons", run_name="__main__")
