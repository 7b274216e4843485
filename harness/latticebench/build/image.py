"""A built image, and what the build learnt of it."""

from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from latticebench.build.elf import Function


class Footprint(NamedTuple):
    """What linking only some of the operations adds."""

    operations: list[str]
    flash_bytes: int
    static_ram_bytes: int


class Image(BaseModel):
    """Stored as image.json beside image.elf and, for a microcontroller, image.bin."""

    model_config = ConfigDict(frozen=True)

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

    @property
    def elf(self) -> Path:
        """With symbols and source lines."""
        return self.folder / "image.elf"

    def function_at(self, address: int) -> str | None:
        """The name of the function that holds an address."""
        index = bisect_right(self.functions, address, key=lambda function: function.start) - 1
        inside = index >= 0 and address < self.functions[index].end
        return self.functions[index].name if inside else None
