"""What a cell must get right: one module for each family of schemes."""

from importlib import import_module
from types import ModuleType

from latticebench.catalog.schemes import Scheme


def cases_of(scheme: Scheme) -> ModuleType:
    """The module whose `verify` checks a scheme. It brings NumPy, so it is loaded only for use."""
    return import_module(f"{__name__}.{scheme.family}")
