"""PlatformIO looks here for the runner of `pio test`."""

from latticebench.pio.testing import CustomTestRunner

__all__ = ["CustomTestRunner"]
