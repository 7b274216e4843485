"""What one run of an operation was given, so that it can be run again."""

from collections.abc import Mapping
from typing import NamedTuple

from latticebench.device.coins import Source
from latticebench.device.session import Buffer, Flag, Inputs

# An operation's runs take turns, so nothing that it writes can pass for paint every time.
PAINTS = (0xA5, 0x5A)


class Case(NamedTuple):
    """Among its inputs are the coins that it drew."""

    operation: str
    inputs: Mapping[str, bytes | bytearray]
    paint: int = PAINTS[0]
    misalignment: int = 0


def _keeping(source: Source, drawn: bytearray) -> Source:
    def draw(length: int) -> bytes | None:
        coins = source(length)
        drawn.extend(coins or b"")
        return coins

    return draw


def recording(
    buffers: list[Buffer], inputs: Inputs
) -> tuple[Inputs, dict[str, bytes | bytearray] | None]:
    """Inputs to run with, and a record of them that fills as coins are drawn. There is no record
    if a function answers for another buffer, since it may not answer alike again."""
    random = {buffer.name for buffer in buffers if buffer.flags & Flag.RANDOM}
    live, record = dict(inputs), dict[str, bytes | bytearray]()
    for name, given in inputs.items():
        if not callable(given):
            record[name] = given
        elif name in random:
            record[name] = drawn = bytearray()
            live[name] = _keeping(given, drawn)  # type: ignore[arg-type]
    return live, record if len(record) == len(inputs) else None
