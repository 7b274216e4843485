"""The build script that PlatformIO runs for every environment."""

from latticebench.pio.builder import configure
from SCons.Script import DefaultEnvironment

configure(DefaultEnvironment())
