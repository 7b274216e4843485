"""Starts the SCons that pip installed."""

import sys

# On a file system that ignores case, this file would hide the SCons package.
del sys.path[0]

from SCons.Script.Main import main

main()
