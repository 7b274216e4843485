"""Starts the SCons that pip installed."""

import runpy
import sys

# On a file system that ignores case, this file would hide the SCons package.
del sys.path[0]
runpy.run_module("SCons", run_name="__main__")
