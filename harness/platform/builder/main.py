"""The build script that PlatformIO runs for every environment."""

from SCons.Script import DefaultEnvironment

from latticebench.pio.builder import configure

configure(DefaultEnvironment())
