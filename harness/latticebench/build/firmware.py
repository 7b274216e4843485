"""From a cell's objects to its image and its sizes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from latticebench.build import elf, heap, isolation, roles
from latticebench.build.image import Image, LinkedSize
from latticebench.build.link import Link
from latticebench.build.linkmap import Piece, map_option, pieces
from latticebench.build.sections import check_sections, unset_memory
from latticebench.build.tools import is_below, library_folders, run_tool
from latticebench.build.tracking import ToolReport, digest
from latticebench.catalog.schemes import KeyCheck
from latticebench.errors import DoesNotFitError
from latticebench.processes import on_all_cores, outcomes

LABELS = (
    *("lb_region_begin", "lb_region_end", "lb_fault", "lb_touch_load"),
    *("lb_stack_limit", "lb_ram_end"),
)
# Makes a linker script use the slower bank of RAM that it otherwise avoids.
ALL_RAM = "-Wl,--defsym=lb_all_ram=1"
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


def _is_archive(word: str) -> bool:
    return word.endswith(".a") and not word.startswith("-")


class _Own(NamedTuple):
    """The implementation, as the linker gets it."""

    scheme: list[str]
    hashing: list[str]
    libraries: list[str]
    # Its symbols; not asked of our own code.
    names: isolation.Names


@dataclass(frozen=True)
class LinkFirmware(Link):
    """Link, check that the image fits, give it its identity and describe it. `objects` are the
    harness's, and `libraries` the toolchain's."""

    # The implementation: its objects that are not hashing, those that are, and its libraries.
    scheme_objects: tuple[Path, ...] = ()
    hashing_objects: tuple[Path, ...] = ()
    own_libraries: tuple[str, ...] = ()
    hashing_sources: tuple[Path, ...] = ()
    # If any of it is someone else's: those of `objects` that are our server and our board.
    apart_from: tuple[Path, ...] = ()
    # Whether its objects are in no order but that of their files' names.
    unordered: bool = False
    # Each operation's function. Without any, no size is measured.
    entries: dict[str, str] = field(default_factory=dict)
    # By operation. Sizes are measured with these too.
    key_checks: dict[str, KeyCheck] = field(default_factory=dict)
    # The chip's; None under an operating system.
    flash_bytes: int | None = None
    ram_bytes: int | None = None
    # As the board's objects set the flash up.
    wait_states: int = 0
    flash_cache: bool = True
    # What the names of the core's binary tools start with.
    tool_prefix: str = ""

    def known_inputs(self) -> list[str]:
        """With the implementation's."""
        own = (*self.scheme_objects, *self.hashing_objects, *self.own_libraries)
        return [*map(str, own), *super().known_inputs()]

    def run(self) -> ToolReport:
        """Make the image."""
        with TemporaryDirectory(dir=self.output.parent) as name:
            folder = Path(name)
            own = self._own(folder)
            sizes, scheme_flash = self._measure_sizes(own, folder) if self.entries else ([], 0)
            objects = [*own.scheme, *own.hashing, *map(str, self.objects)]
            said = self.link([*map_option(self.output), *objects, *own.libraries, *self.libraries])
        elf.move_discarded_code(self.output)
        placed = pieces(self.output)
        self._check(self.output, placed, "with the harness")
        symbols = elf.symbols(self.output)
        image = Image(
            self.output,
            sha256=elf.stamp_identity(self.output, symbols.addresses["lb_identity"]),
            machine=symbols.machine,
            functions=self._with_roles(symbols.functions, placed, own),
            labels={name: symbols.addresses[name] for name in LABELS if name in symbols.exported},
            sizes=sizes,
            scheme_flash_bytes=scheme_flash,
            wait_states=self.wait_states,
            flash_cache=self.flash_cache,
            unset=unset_memory(placed) if self.flash_bytes else [],
        )
        image.save()
        if self.flash_bytes:
            run_tool([f"{self.tool_prefix}objcopy", "-Obinary", image.elf, image.binary])
        made = [*self.scheme_objects, *self.hashing_objects, *self.objects]
        report = self.report(said, made, list(filter(_is_archive, self.own_libraries)))
        return report._replace(written=[str(image.description), str(image.binary)])

    def _own(self, folder: Path) -> _Own:
        """Copies with other names for some symbols go into the folder."""
        scheme, hashing = list(map(str, self.scheme_objects)), list(map(str, self.hashing_objects))
        if not self.apart_from:
            return _Own(scheme, hashing, list(self.own_libraries), isolation.Names())
        files = [*scheme, *hashing, *filter(_is_archive, self.own_libraries)]
        names = isolation.read_names(f"{self.tool_prefix}nm", [*files, *map(str, self.objects)])
        if self.unordered:
            interfaces = (file for file in self.objects if file not in self.apart_from)
            called = (name for file in interfaces for name in names[str(file)].used)
            order = isolation.in_order_of_use(files, names, [*self.entries.values(), *called])
            scheme, hashing = (sorted(each, key=order.index) for each in (scheme, hashing))
        own = isolation.merged(names[file] for file in files)
        server = isolation.merged(names[str(file)] for file in self.apart_from)
        new = isolation.renamings(own, server, {*LABELS, *heap.REPLACEABLE})

        def renamed(words: Sequence[str]) -> list[str]:
            objcopy = f"{self.tool_prefix}objcopy"
            return [isolation.renamed(objcopy, w, names[w], new, folder / digest(w)) for w in words]

        return _Own(renamed(scheme), renamed(hashing), renamed(self.own_libraries), own)

    def _own_files(self, files: Collection[str]) -> set[str]:
        """Of those that a map names, all but the harness's and the toolchain's."""
        installed = [*library_folders(self.command[0]), *self.installed]
        others = {*map(str, self.objects), "linker stubs"}
        homes = {file: file.rpartition("(")[0] if file.endswith(")") else file for file in files}
        own = {home for home in set(homes.values()) - others if not is_below(home, installed)}
        return {file for file, home in homes.items() if home in own}

    def _check(self, program: Path, placed: Sequence[Piece], reason: str) -> None:
        sizes = elf.sizes(program)
        for memory, needed, available in (
            ("flash", sizes.flash, self.flash_bytes),
            ("static RAM", sizes.ram, self.ram_bytes),
        ):
            if available is not None and needed > available:
                raise DoesNotFitError(memory, needed, available, reason)
        if self.apart_from:
            own = self._own_files({piece.file for piece in placed})
            check_sections(program, [p for p in placed if p.file in own], self.flash_bytes)

    def _with_roles(
        self, functions: list[elf.Function], placed: Sequence[Piece], own: _Own
    ) -> list[elf.Function]:
        executable = elf.executable_sections(self.output)
        files = roles.files_of(functions, [p for p in placed if p.output in executable])
        own_files = self._own_files(set(files))
        homes = {f: file for f, file in zip(functions, files, strict=True) if file in own_files}
        hashing = {*own.hashing, *map(str, self.hashing_sources)}
        if any(word.startswith("-flto") for word in self.command):
            merged = [f for f, file in homes.items() if file not in (*own.scheme, *own.hashing)]
            sources = roles.sources_of(f"{self.tool_prefix}addr2line", self.output, merged)
            homes |= dict(zip(merged, sources, strict=True))
        return roles.with_roles(functions, homes, hashing)

    def _link_alone(self, path: Path, roots: Sequence[str], inputs: Sequence[str]) -> Path:
        """Only what the functions reach, without the harness."""
        keep = [f"-Wl,--entry={roots[0]}", *(f"-Wl,--undefined={root}" for root in roots)]
        run_tool([*self.command, *_ALONE, *keep, *map_option(path), *inputs, "-o", path])
        return path

    def _check_heap(self, alone: Path, own: _Own) -> None:
        """`alone` is the implementation linked by itself."""
        symbols, probe = elf.symbols(alone), alone.with_name("probe.elf")

        def with_newlib_or_avr_libc(names: Collection[str]) -> set[str]:
            self._link_alone(probe, list(names), [*own.libraries, *self.libraries])
            return elf.symbols(probe).mentioned

        def with_glibc(names: Collection[str]) -> set[str]:
            wanted = (f"-Wl,--undefined={name}" for name in names)
            driver = f"{self.tool_prefix}gcc"
            run_tool([driver, "-r", "-static", "-nostdlib", *wanted, "-lc", "-o", probe])
            return elf.symbols(probe).mentioned

        heap.check_free_memory(own.names.borrowed)
        if self.flash_bytes:
            linked = symbols.mentioned - own.names.defined
            heap.check_linked(linked, own.names.borrowed, with_newlib_or_avr_libc)
        else:
            heap.check_unresolved(symbols.undefined, with_glibc)

    def _with_key_checks(self, chosen: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """Each combination that has checks of keys, with them."""
        found = []
        for some in chosen:
            if checks := [self.key_checks[name].kernel for name in some if name in self.key_checks]:
                found.append((*some, *checks))
        return found

    def _measure_sizes(self, own: _Own, folder: Path) -> tuple[list[LinkedSize], int]:
        plain = sized_combinations(tuple(self.entries))
        chosen = [*self._with_key_checks(plain), *plain]
        functions = self.entries | dict(self.key_checks.values())
        # With an operating system, the C library is there anyway.
        libraries = [*own.libraries, *(self.libraries if self.flash_bytes else ["-nostdlib"])]
        links = [(chosen[-1], own.scheme), *((some, own.scheme + own.hashing) for some in chosen)]
        with on_all_cores() as pool:
            futures = [
                pool.submit(
                    self._link_alone,
                    folder / f"{number}.elf",
                    [functions[operation] for operation in some],
                    [*objects, *libraries],
                )
                for number, (some, objects) in enumerate(links)
            ]
            linked = outcomes(futures)
        self._check(linked[-1], pieces(linked[-1]), "by itself")
        if self.apart_from:
            self._check_heap(linked[-1], own)
        without_hashing, *sizes = map(elf.sizes, linked)
        found = [LinkedSize(list(some), *size) for some, size in zip(chosen, sizes, strict=True)]
        return found, without_hashing.flash
