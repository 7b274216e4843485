"""A built image, and what the build learnt of it."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from latticebench.build.elf import Function, Role
from latticebench.build.tracking import Hashes, digest
from latticebench.files import write_atomically


class LinkedSize(NamedTuple):
    """What linking only some of the operations adds."""

    operations: list[str]
    flash_bytes: int
    static_ram_bytes: int


@dataclass(frozen=True)
class Image:
    """An ELF file, with symbols and source lines. Beside it are this description and, for a
    microcontroller, its bytes for the flash."""

    elf: Path
    sha256: str
    machine: str
    functions: list[Function]
    # The harness's own symbols, such as lb_region_begin.
    labels: dict[str, int]
    # The last is that of all operations.
    sizes: list[LinkedSize]
    scheme_flash_bytes: int
    # How its firmware sets the flash up.
    wait_states: int = 0
    flash_cache: bool = True
    # The start and end of each stretch of static RAM that may hold anything after a reset.
    unset: list[list[int]] = field(default_factory=list)

    meter: Path | None = None
    # Every file that went into it, other than the compiler's own.
    sources: Hashes = field(default_factory=dict)
    # As in its recipe.
    full_names: dict[str, str] = field(default_factory=dict)
    twin: "Image | None" = None
    # If it avoids a slower bank of RAM: links the same objects again, with that bank.
    with_all_ram: Callable[[], "Image"] | None = field(default=None, repr=False, compare=False)

    @property
    def ram_end(self) -> int | None:
        """The end of an operation's RAM, if its linker script says."""
        return self.labels.get("lb_ram_end")

    @property
    def binary(self) -> Path:
        """What a programmer writes."""
        return self.elf.with_suffix(".bin")

    @property
    def description(self) -> Path:
        """Where `save` writes."""
        return self.elf.with_suffix(".json")

    @property
    def fingerprint(self) -> str:
        """Changes with the image and with its sources, even if an edit leaves the image alone."""
        return digest(self.sha256, sorted(self.sources.items()))

    def save(self) -> None:
        """Write what was learnt from the link."""
        given = ("elf", "meter", "sources", "full_names", "twin", "with_all_ram")
        learnt = {k: v for k, v in vars(self).items() if k not in given}
        write_atomically(self.description, json.dumps(learnt))

    @classmethod
    def load(cls, elf: Path, meter: Path | None = None, sources: Hashes | None = None) -> Self:
        """The image that was saved beside an ELF file."""
        fields = json.loads(elf.with_suffix(".json").read_bytes())
        fields["functions"] = [Function(*each) for each in fields["functions"]]
        fields["sizes"] = [LinkedSize(*each) for each in fields["sizes"]]
        return cls(elf, **fields, meter=meter, sources=sources or {})

    def files(self) -> Sequence[tuple[Path, str]]:
        """Its files, each with the name that an emulator's or a programmer's command gives it."""
        named = [(self.elf, "image.elf"), (self.binary, "image.bin"), (self.meter, "meter")]
        return [(path, name) for path, name in named if path and path.exists()]

    def named(self, role: Role) -> set[str]:
        """The names of the functions that have a role. No other function has one of them."""
        return {function.name for function in self.functions if function.role == role}

    def function_around(self, address: int) -> Function | None:
        """The function that holds an address."""
        index = bisect_right(self.functions, address, key=lambda function: function.start) - 1
        inside = index >= 0 and address < self.functions[index].end
        return self.functions[index] if inside else None

    def function_at(self, address: int) -> str | None:
        """Its name."""
        function = self.function_around(address)
        return function.name if function else None
