"""Which bits of a ciphertext are changed to see it rejected. Budgets are in instructions, so that
every computer tries the same ones."""

from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import NamedTuple

from latticebench.catalog.schemes import Scheme
from latticebench.measure.trial import Trial, flipped

# A spread of positions gets this many instructions, and has at most so many positions.
SPREAD_INSTRUCTIONS = 80_000_000
SPREAD_POSITIONS = 10
# Under `--thorough`, which may take minutes: the instructions for every byte, or else for a spread.
THOROUGH_INSTRUCTIONS = 320_000_000_000
THOROUGH_SPREAD_INSTRUCTIONS = 20_000_000_000
# Nothing counts this computer's instructions, and it is fast: so many bytes are all tried.
UNCOUNTED_BYTES = 2048


class Flip(NamedTuple):
    """One bit of a ciphertext."""

    byte: int
    bit: int

    def __str__(self) -> str:
        return f"bit {self.bit} of byte {self.byte:,}"

    def alter(self, ct: bytes) -> bytes:
        """The ciphertext with that bit flipped."""
        return flipped(ct, self.byte, 1 << self.bit)


def _by_priority(length: int, parts: tuple[int, ...]) -> Iterator[int]:
    """Both ends and the edges of each part; then ever more places, evenly."""
    yield from (0, length - 1)
    for start in parts:
        yield from (start - 1, start)
    if not parts:
        # Small parts, such as a tag or a salt, come last.
        yield from (length - back for back in (24, 48, 96) if back < length)
    for number in count(1):
        yield int(number * 0.6180339887 % 1 * length)


def _unique(places: Iterator[int], seen: set[int]) -> Iterator[int]:
    for place in places:
        if place not in seen:
            seen.add(place)
            yield place


def _affordable(trial: Trial, length: int) -> int:
    """How many bytes to try."""
    target, cost = trial.device.target, trial.instructions("decaps")
    if not cost:
        return length if target.timed and (trial.thorough or length <= UNCOUNTED_BYTES) else 0
    if trial.thorough:
        is_cheap = length * cost <= THOROUGH_INSTRUCTIONS
        return length if is_cheap else THOROUGH_SPREAD_INSTRUCTIONS // cost
    is_cheap = length * cost <= target.core.rejection_instructions
    return length if is_cheap else min(SPREAD_POSITIONS, SPREAD_INSTRUCTIONS // cost)


def low_flips(
    trial: Trial, layout: Scheme, length: int, least: int, tried: Collection[int] = ()
) -> list[Flip]:
    """A low bit in every byte or, if that takes too long, in at least `least` more of them."""
    number = min(max(least, _affordable(trial, length)), length - len(tried))
    places = _unique(_by_priority(length, layout.ciphertext_parts), set(tried))
    return [Flip(place, layout.low_bit(place)) for place in sorted(islice(places, number))]


def other_bits(flip: Flip) -> list[Flip]:
    """The rest of its byte, from the top: a comparison may lose a bit, or make a wrong mask."""
    return [flip._replace(bit=bit) for bit in reversed(range(8)) if bit != flip.bit]


def coverage(tried: int, length: int) -> str:
    """For a result's checks."""
    return f"all {length:,} bytes" if tried == length else f"{tried:,} of {length:,} bytes"
