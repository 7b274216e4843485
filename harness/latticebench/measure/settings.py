"""What the user chose for a run."""

from dataclasses import dataclass, field

from latticebench.build.options import BuildOptions
from latticebench.device.access import Access


@dataclass(frozen=True)
class Settings:
    """The same for every cell of the run."""

    build: BuildOptions = field(default_factory=BuildOptions)
    access: Access = field(default_factory=Access)
    # Try every rejection case, not a few.
    thorough: bool = False
    # Measure again even if the very same image has been measured before.
    fresh: bool = False
    # Estimate an FPGA cell's resources, which is slow the first time.
    synthesis: bool = True
