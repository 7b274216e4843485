"""The host's side of the tracker's labels: their bits, as in harness/meters/tracker/label.h, and
those of the bytes that cross to and from the device."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from latticebench.device.session import Buffer, Flag

SECRETS = 0x3FF
UNWRITTEN, STALE, LOST, PAIRED = 1 << 10, 1 << 11, 1 << 12, 1 << 15
UNDEFINED = UNWRITTEN | STALE
CULPRIT = 0x3FF << 16
NEXT_ORIGIN = CONSTANT = 1 << 26
ORIGIN = (1 << 64) - NEXT_ORIGIN

# The host numbers the bytes of inputs itself, below the first origin that the tracker gives out.
_ORIGINS_OF_A_BUFFER = 1 << 27


@dataclass
class Labels:
    """One operation's. After it, `inputs` and `outputs` have the label of each byte by buffer."""

    # For an input, the SECRETS bits of all its bytes or of each. Other inputs are public.
    secrets: Mapping[str, int | Sequence[int]] = field(default_factory=dict)
    # By origin: the SECRETS bits that a byte is born with, whatever it comes from.
    listed: Mapping[int, int] = field(default_factory=dict)
    inputs: dict[str, "array[int]"] = field(default_factory=dict)
    outputs: dict[str, "array[int]"] = field(default_factory=dict)
    _chunk: Path = Path()

    def prepare(self, folder: Path) -> list[str]:
        """Put the tracker's files into the emulator's folder, and return its options."""
        self._chunk = folder / "chunk"
        self._chunk.touch()
        listed = array("Q", sorted(origin | bits for origin, bits in self.listed.items()))
        (folder / "origins").write_bytes(listed)
        return ["track=1", "chunk=chunk", "origins=origins"]

    def begin(self) -> None:
        """Before each operation."""
        self.inputs, self.outputs = {}, {}

    def _new(self, number: int, name: str, offset: int) -> int:
        origin = (2 + number * _ORIGINS_OF_A_BUFFER + offset) * NEXT_ORIGIN
        given = self.secrets.get(name, 0)
        return origin | self.listed.get(origin, given if isinstance(given, int) else given[offset])

    def giving(self, number: int, buffer: Buffer, offset: int, length: int) -> None:
        """Before the device gets these bytes. It may be reading back what it wrote."""
        known = self.outputs.get(buffer.name) or self.inputs.setdefault(buffer.name, array("Q"))
        if buffer.flags & Flag.RANDOM:
            offset = len(known)
        end = offset + length
        known.extend(self._new(number, buffer.name, i) for i in range(len(known), end))
        with self._chunk.open("r+b") as file:
            file.write(known[offset:end])

    def taking(self, buffer: Buffer, offset: int, length: int) -> None:
        """After the device has sent these bytes."""
        known = self.outputs.setdefault(buffer.name, array("Q"))
        known.extend([UNWRITTEN] * (offset - len(known)))
        known[offset : offset + length] = array("Q", self._chunk.read_bytes()[: 8 * length])
