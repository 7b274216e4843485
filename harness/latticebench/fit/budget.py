"""What a device has, and what it must do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from latticebench.catalog.schemes import schemes
from latticebench.catalog.targets import targets
from latticebench.errors import UsageError
from latticebench.names import choose, matches
from latticebench.presentation import quantities
from latticebench.presentation.figures import SCHEME_OPERATIONS
from latticebench.presentation.vocabulary import operation_name, operations_of
from latticebench.results.schema import Result


@dataclass(frozen=True)
class Budget:
    """None is no limit."""

    ram_bytes: int | None = None
    flash_bytes: int | None = None
    clock_hz: int | None = None
    deadline_ns: int | None = None
    operations: tuple[str, ...] = ()
    # Whether the deadline is for each operation, and not for all of them in a row.
    each: bool = False
    keys_in_flash: bool = False

    @classmethod
    def parse(
        cls,
        ram: str | None = None,
        flash: str | None = None,
        clock: str | None = None,
        deadline: str | None = None,
        operations: Sequence[str] = (),
        each: bool = False,
        keys_in_flash: bool = False,
    ) -> Self:
        """From text as the user typed it."""
        if ram is None and flash is None and deadline is None:
            raise UsageError("give a limit, such as --ram 32K, --flash 64K or --deadline 500ms")
        names = [name.strip() for text in operations for name in re.split("[,+]", text)]
        for name in names:
            choose("operation", [operation_name(name, "")], SCHEME_OPERATIONS)
        return cls(
            None if ram is None else quantities.size_in_bytes("--ram", ram),
            None if flash is None else quantities.size_in_bytes("--flash", flash),
            None if clock is None else quantities.hertz("--clock", clock),
            None if deadline is None else quantities.nanoseconds("--deadline", deadline),
            tuple(names),
            each,
            keys_in_flash,
        )

    def clock_for(self, result: Result) -> int | None:
        """The user's clock, as far as the chip can go; without one, that of the measurement."""
        if not self.clock_hz:
            return result.conditions.clock_hz
        chip = targets().get(result.target)
        return min(self.clock_hz, max(chip.wait_states if chip else (), default=self.clock_hz))

    def key_in_flash(self, result: Result, operation: str) -> int:
        """The bytes of the key that an operation reads, if they are to stay in flash and can."""
        chip, scheme = targets().get(result.target), schemes().get(result.scheme)
        if not (self.keys_in_flash and chip and chip.maps_flash and scheme):
            return 0
        _, send, receive = operations_of(result.scheme)
        return {send: scheme.sizes["pk"], receive: scheme.sizes["sk"]}.get(operation, 0)

    def operations_for(self, scheme: str) -> list[str]:
        """Those wanted, in a scheme's own order; none if the scheme lacks one of them."""
        own = operations_of(scheme)
        patterns = [operation_name(name, scheme) for name in self.operations]
        if not all(any(matches(name, [p]) for name in own) for p in patterns):
            return []
        return [name for name in own if not patterns or matches(name, patterns)]
