"""From a cell's objects to its image and its sizes."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from latticebench.build import elf
from latticebench.build.image import Footprint, Image
from latticebench.build.steps import run_tool
from latticebench.errors import CellError, DoesNotFitError

HEAP = ("malloc", "calloc", "realloc", "aligned_alloc", "posix_memalign", "_malloc_r", "sbrk")
LABELS = ("lb_region_begin", "lb_region_end", "lb_fault", "lb_stack_limit")

# Whatever the harness or the operating system would supply is left unresolved, and not counted.
# Newer linkers object to a Thumb call that leads nowhere, so complaints are left to the real link.
_ALONE = (
    *("-static", "-nostartfiles", "-Wl,--unresolved-symbols=ignore-all", "-fno-sanitize=all"),
    "-Wl,--noinhibit-exec",
    *(f"-Wl,--wrap={name}" for name in ("abort", "exit", "__assert_func")),
)


@dataclass(frozen=True)
class Link:
    """Everything that linking one cell needs."""

    # The chip's; None under an operating system.
    flash_bytes: int | None
    ram_bytes: int | None
    objcopy: str | None
    folder: Path
    command: tuple[str, ...]
    scheme_objects: tuple[Path, ...]
    hashing_objects: tuple[Path, ...]
    harness_objects: tuple[Path, ...]
    libraries: tuple[str, ...]
    entries: dict[str, str]
    meter: Path | None

    def __call__(self, fingerprint: str) -> None:
        """Link, check that the image fits, give it its identity and describe it."""
        footprints, scheme_flash = self._measure_sizes()
        path = self.folder / "image.elf"
        path.unlink(missing_ok=True)
        objects = (*self.scheme_objects, *self.hashing_objects, *self.harness_objects)
        run_tool([*self.command, *objects, *self.libraries, "-o", path])
        self._check_fit(elf.sizes(path), "with the harness")
        symbols = elf.symbols(path)
        sha256 = elf.stamp_identity(path, symbols.addresses["lb_identity"])
        if self.objcopy:
            run_tool([self.objcopy, "-Obinary", path, path.with_suffix(".bin")])
        Image(
            folder=self.folder,
            meter=self.meter,
            fingerprint=fingerprint,
            sha256=sha256,
            machine=symbols.machine,
            functions=symbols.functions,
            labels={name: symbols.addresses[name] for name in LABELS if name in symbols.addresses},
            footprints=footprints,
            scheme_flash_bytes=scheme_flash,
        ).save()

    def _check_fit(self, sizes: elf.Sizes, reason: str) -> None:
        for memory, needed, available in (
            ("flash", sizes.flash, self.flash_bytes),
            ("static RAM", sizes.ram, self.ram_bytes),
        ):
            if available is not None and needed > available:
                raise DoesNotFitError(memory, needed, available, reason)

    def _link_alone(self, operations: tuple[str, ...], objects: tuple[Path, ...]) -> Path:
        """Only what the operations' functions reach, without the harness."""
        path = self.folder / "alone.elf"
        roots = [self.entries[operation] for operation in operations]
        keep = [f"-Wl,--entry={roots[0]}", *(f"-Wl,--undefined={root}" for root in roots)]
        # With an operating system, the C library is there anyway.
        libraries = self.libraries if self.flash_bytes else ("-nostdlib",)
        run_tool([*self.command, *_ALONE, *keep, *objects, *libraries, "-o", path])
        return path

    def _measure_sizes(self) -> tuple[list[Footprint], int]:
        everything = tuple(self.entries)
        scheme_flash = elf.sizes(self._link_alone(everything, self.scheme_objects)).flash
        footprints = []
        for count in range(1, len(everything) + 1):
            for some in combinations(everything, count):
                path = self._link_alone(some, (*self.scheme_objects, *self.hashing_objects))
                sizes = elf.sizes(path)
                footprints.append(Footprint(list(some), *sizes))
        self._check_fit(sizes, "by itself")
        symbols = elf.symbols(path)
        for name in HEAP:
            if name in symbols.addresses or name in symbols.undefined:
                raise CellError("heap use", f"it calls {name}, and the heap is not measured")
        return footprints, scheme_flash
