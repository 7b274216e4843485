"""A built image, and what the build learnt of it."""

import json
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from latticebench.build.elf import Function
from latticebench.files import write_atomically


class Footprint(NamedTuple):
    """What linking only some of the operations adds."""

    operations: list[str]
    flash_bytes: int
    static_ram_bytes: int


@dataclass(frozen=True)
class Image:
    """Stored as image.json beside image.elf and, for a microcontroller, image.bin. It is no
    pydantic model, since loading that library would slow every start of PlatformIO."""

    folder: Path
    meter: Path | None
    # Of everything that went in: the image is current as long as this stays the same.
    fingerprint: str
    sha256: str
    machine: str
    functions: list[Function]
    # The harness's own symbols, such as lb_region_begin.
    labels: dict[str, int]
    # The last is that of all operations.
    footprints: list[Footprint]
    scheme_flash_bytes: int

    def save(self) -> None:
        """Write its image.json."""
        write_atomically(self.folder / "image.json", json.dumps(vars(self), default=str))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The image of a folder."""
        fields = json.loads((folder / "image.json").read_bytes())
        fields["folder"], fields["meter"] = folder, fields["meter"] and Path(fields["meter"])
        fields["functions"] = [Function(*each) for each in fields["functions"]]
        fields["footprints"] = [Footprint(*each) for each in fields["footprints"]]
        return cls(**fields)

    @property
    def elf(self) -> Path:
        """With symbols and source lines."""
        return self.folder / "image.elf"

    def function_at(self, address: int) -> str | None:
        """The name of the function that holds an address."""
        index = bisect_right(self.functions, address, key=lambda function: function.start) - 1
        inside = index >= 0 and address < self.functions[index].end
        return self.functions[index].name if inside else None
