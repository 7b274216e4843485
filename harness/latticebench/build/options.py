"""How the user wants images built."""

import shlex
from dataclasses import dataclass

from latticebench.catalog.targets import Target
from latticebench.errors import UsageError

LEVELS = ("0", "1", "2", "3", "s", "g")


@dataclass(frozen=True)
class BuildOptions:
    """Applied to the implementation, and recorded in its result."""

    level: str = "3"
    flags: tuple[str, ...] = ()
    clock_hz: int | None = None
    compiler: str | None = None

    @classmethod
    def parse(
        cls, level: str = "3", flags: str = "", mhz: int | None = None, compiler: str | None = None
    ) -> "BuildOptions":
        """From text as the user typed it: `s`, `Os` and `-Os` are one level."""
        bare = level.strip().lower().lstrip("-").removeprefix("o")
        if bare not in LEVELS:
            raise UsageError(f"optimisation level '{level}' is none of {', '.join(LEVELS)}")
        try:
            words = tuple(shlex.split(flags))
        except ValueError as error:
            raise UsageError(f"cannot read the flags '{flags}': {error}") from error
        return cls(bare, words, mhz * 10**6 if mhz is not None else None, compiler)

    def clock(self, target: Target) -> int | None:
        """The clock that the image sets up."""
        if self.clock_hz is not None and self.clock_hz not in target.wait_states:
            offered = " or ".join(f"{hz // 10**6} MHz" for hz in target.wait_states)
            raise UsageError(f"{target.name} offers {offered or 'no choice of clock'}")
        return self.clock_hz or target.clock_hz

    def recorded_flags(self, target: Target, own: tuple[str, ...]) -> tuple[str, ...]:
        """The flags that decide what code the compiler makes, given the implementation's own."""
        return (f"-O{self.level}", *target.flags, *own, *self.flags)
