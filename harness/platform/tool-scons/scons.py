"""Starts the copy of SCons that is installed beside this file."""

import atexit
import gc
import runpy

# Most of a short build is imports, which make many objects and no garbage.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
runpy.run_module("SCons", run_name="__main__")
