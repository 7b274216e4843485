"""APIs: the kinds of scheme, such as a KEM. Each is a folder of latticebench/apis."""

from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path

from latticebench.discovery import modules_of


@dataclass(frozen=True)
class Api:
    """What the `API` of a folder's __init__.py says. Its name is the folder's."""

    package: str
    # In the order of use, each with the other words that people have for it.
    operations: dict[str, tuple[str, ...]]
    # For an operation that only reads a key, the name of that buffer.
    keys: dict[str, str] = field(default_factory=dict)
    # For the leak test: the buffers that are no secret, and those of them that an operation must
    # also be given in an invalid form.
    public: tuple[str, ...] = ()
    forged: tuple[str, ...] = ()
    # A pattern that an external api.h of this API matches; None if none is taken.
    header_pattern: str | None = None
    # Our macro for each name that an external api.h may give a prefix or a suffix. The first one's
    # prefix is the implementation's namespace.
    header_names: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """As results spell it."""
        return self.package.rpartition(".")[2]

    @property
    def folder(self) -> Path:
        """Where its firmware and its manifest for external code are."""
        return Path(import_module(self.package).__path__[0])


@cache
def apis() -> dict[str, Api]:
    """Every API, by name."""
    return {module.API.name: module.API for module in modules_of("latticebench.apis")}
