"""From a cell's objects to its image and its sizes."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from latticebench.build import elf
from latticebench.build.image import Image, LinkedSize
from latticebench.build.link import Link
from latticebench.build.tools import run_tool
from latticebench.build.tracking import ToolReport, digest
from latticebench.errors import CellError, DoesNotFitError
from latticebench.names import HASHING
from latticebench.processes import on_all_cores, outcomes

HEAP = ("malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "_malloc_r", "sbrk")
LABELS = ("lb_region_begin", "lb_region_end", "lb_fault", "lb_stack_limit", "lb_touch_load")
# Up to this many operations, every combination of them gets its size.
MOST_COMBINED = 3

# Whatever the harness or the operating system would supply is left unresolved, and not counted.
# Newer linkers object to a Thumb call that leads nowhere, so complaints are left to the real link.
_ALONE = (
    *("-static", "-nostartfiles", "-Wl,--unresolved-symbols=ignore-all", "-fno-sanitize=all"),
    "-Wl,--noinhibit-exec",
    *(f"-Wl,--wrap={name}" for name in ("abort", "exit", "__assert_func")),
)


def sized_combinations(operations: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Those whose size is measured; the last is all of them."""
    total = len(operations)
    counts = range(1, total + 1) if total <= MOST_COMBINED else (1, total)
    return [some for count in counts for some in combinations(operations, count)]


@dataclass(frozen=True)
class LinkFirmware(Link):
    """Link, check that the image fits, give it its identity and describe it."""

    # Of `objects`, the implementation's: those that are not hashing, and those that are.
    scheme_objects: tuple[Path, ...] = ()
    hashing_objects: tuple[Path, ...] = ()
    # Of `libraries`, those that count as part of the implementation.
    own_libraries: tuple[str, ...] = ()
    # Each operation's function. Without any, no size is measured.
    entries: dict[str, str] = field(default_factory=dict)
    # The chip's; None under an operating system.
    flash_bytes: int | None = None
    ram_bytes: int | None = None
    objcopy: str | None = None
    archiver: str = "ar"

    def run(self) -> ToolReport:
        """Make the image."""
        sizes, scheme_flash = self._measure_sizes() if self.entries else ([], 0)
        report = super().run()
        self._check_fit(elf.sizes(self.output), "with the harness")
        symbols = elf.symbols(self.output)
        image = Image(
            self.output,
            sha256=elf.stamp_identity(self.output, symbols.addresses["lb_identity"]),
            machine=symbols.machine,
            functions=symbols.functions,
            labels={name: symbols.addresses[name] for name in LABELS if name in symbols.addresses},
            sizes=sizes,
            scheme_flash_bytes=scheme_flash,
        )
        image.save()
        if self.objcopy:
            run_tool([self.objcopy, "-Obinary", image.elf, image.binary])
        return report._replace(written=[str(image.description), str(image.binary)])

    def _check_fit(self, sizes: elf.Sizes, reason: str) -> None:
        for memory, needed, available in (
            ("flash", sizes.flash, self.flash_bytes),
            ("static RAM", sizes.ram, self.ram_bytes),
        ):
            if available is not None and needed > available:
                raise DoesNotFitError(memory, needed, available, reason)

    def _link_alone(
        self, path: Path, operations: Sequence[str], inputs: Sequence[Path | str]
    ) -> Path:
        """Only what the operations' functions reach, without the harness."""
        roots = [self.entries[operation] for operation in operations]
        keep = [f"-Wl,--entry={roots[0]}", *(f"-Wl,--undefined={root}" for root in roots)]
        run_tool([*self.command, *_ALONE, *keep, *inputs, "-o", path])
        return path

    def _without_hashing(self, word: str, folder: str) -> str:
        """For an archive's path, that of a copy without the hashing files."""
        if word.startswith("-") or not word.endswith(".a"):
            return word
        members = run_tool([self.archiver, "t", word]).splitlines()
        copy = shutil.copyfile(word, f"{folder}/{digest(word)}.a")
        run_tool([self.archiver, "ds", copy, *filter(HASHING.search, members)])
        return copy

    def _measure_sizes(self) -> tuple[list[LinkedSize], int]:
        chosen = sized_combinations(tuple(self.entries))
        # With an operating system, the C library is there anyway.
        libraries = self.libraries if self.flash_bytes else (*self.own_libraries, "-nostdlib")
        own: list[Path | str] = [*self.scheme_objects, *self.hashing_objects, *libraries]
        with TemporaryDirectory(dir=self.output.parent) as folder, on_all_cores() as pool:
            plain = [self._without_hashing(word, folder) for word in libraries]
            scheme: list[Path | str] = [*self.scheme_objects, *plain]
            links = [(chosen[-1], scheme), *((some, own) for some in chosen)]
            futures = [
                pool.submit(self._link_alone, Path(folder, f"{number}.elf"), *link)
                for number, link in enumerate(links)
            ]
            linked = outcomes(futures)
            without_hashing, *sizes = map(elf.sizes, linked)
            symbols = elf.symbols(linked[-1])
        self._check_fit(sizes[-1], "by itself")
        for name in HEAP:
            if name in symbols.addresses or name in symbols.undefined:
                raise CellError("heap use", f"it calls {name}, and the heap is not measured")
        found = [LinkedSize(list(some), *size) for some, size in zip(chosen, sizes, strict=True)]
        return found, without_hashing.flash
