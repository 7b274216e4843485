"""The steps that build a cell."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from latticebench.build.includes import Files
from latticebench.build.link import Link
from latticebench.build.options import BuildOptions
from latticebench.build.steps import Step, digest, tool_step
from latticebench.catalog.recipe import Recipe, sources_in
from latticebench.catalog.schemes import Frodo
from latticebench.catalog.targets import Target
from latticebench.errors import CellError, DoesNotFitError
from latticebench.names import HASHING
from latticebench.paths import FIRMWARE, IMPLS, METERS, PROJECT
from latticebench.toolbox.tools import version_line

STRICT = ("-Wall", "-Wextra", "-Werror")
# Plain -g means STABS to some builds of avr-gcc, and that gives wrong source lines.
ALWAYS = ("-gdwarf-4", "-ffunction-sections", "-fdata-sections", "-fno-common")
SERVER = FIRMWARE / "server"
SERVER_INCLUDE = (SERVER, IMPLS / "ref" / "include")
HOSTED = FIRMWARE / "hosted"
_WRAPPED = ("lb_run", "lb_board_call", "lb_stream_read", "lb_stream_write", "lb_report")
BENCHMARK_LIBRARIES = (*(f"-Wl,--wrap={name}" for name in _WRAPPED), "-lbenchmark", "-lstdc++")


@dataclass(frozen=True)
class Plan:
    """A cell's steps; the last writes its image.json."""

    steps: tuple[Step, ...]
    fingerprint: str


class Planner:
    """Plans cells of one target. An object's name comes from its command, so cells share it."""

    def __init__(self, target: Target, options: BuildOptions, folder: Path) -> None:
        self.target = target
        self.options = options
        self.timed = target.method == "timed"
        self.folder = folder / "timed" if self.timed else folder
        self.compiler = options.compiler or target.compiler
        self.files = Files()
        self.meter = self._meter()
        # A change to how images are linked and read makes them stale too.
        code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        self.own_hash = hashlib.sha256(code).hexdigest()

    def compile(self, source: Path, flags: Sequence[str], include: Iterable[Path]) -> Step:
        """One object. A linked source is compiled under the link's own path."""
        if not source.is_file():
            raise CellError("build error", f"{source} is missing, or is a link to a missing file")
        include = tuple(include)
        search = [f"-I{folder}" for folder in include]
        if source.suffix != ".c":
            search.append(f"-I{source.parent}")
        standard = "-std=gnu++17" if source.suffix == ".cc" else "-std=gnu99"
        command = [self.compiler, standard, *ALWAYS, *flags, *search, "-c", str(source)]
        output = self.folder / "objects" / f"{digest(command)}.o"
        shown = source.relative_to(PROJECT) if source.is_relative_to(PROJECT) else source
        inputs = self.files.reached_from(source, include)
        version = version_line(self.compiler)
        return tool_step(f"Compiling {shown}", output, inputs, [*command, "-o", output], version)

    def implementation(self, recipe: Recipe) -> dict[Path, Step]:
        """The objects of a recipe's own sources."""
        flags = self.options.recorded_flags(self.target, recipe.flags)
        shared = [folder for folder in recipe.include if folder != recipe.external]

        def one(source: Path, extra: Sequence[str], include: Sequence[Path]) -> Step:
            # What includes an external api.h is held to no higher standard than that is.
            ours = source.is_relative_to(IMPLS) or source.is_relative_to(FIRMWARE)
            strict = STRICT if ours and recipe.external not in include else ()
            return self.compile(source, [*strict, *flags, *extra], include)

        return {
            source: one(source, macros(recipe), recipe.include) for source in recipe.sources
        } | {source: one(source, (), shared) for source in recipe.common}

    def harness(
        self, source: Path, extra: Sequence[str] = (), include: Iterable[Path] = ()
    ) -> Step:
        """An object of the harness: of the user's flags, it takes only those that must agree."""
        agreeing = [flag for flag in self.options.flags if flag.startswith(("-m", "-fsanitize"))]
        clock = self.options.clock(self.target)
        flags = ["-O2", *STRICT, *self.target.flags, *agreeing, *extra]
        flags += [f"-DF_CPU={clock}"] if clock else []
        return self.compile(source, flags, (*include, *SERVER_INCLUDE))

    def server(self, operations: Iterable[str]) -> list[Step]:
        """The objects of a protocol server that offers these operations."""
        table = "-DLB_OPERATIONS=" + " ".join(f"X({name})" for name in operations)
        return [self.harness(s, [table] if s.stem == "serve" else []) for s in sources_in(SERVER)]

    def board(self) -> list[Step]:
        """The objects of the board's firmware."""
        return [self.harness(source) for source in sources_in(self.target.folder)]

    def hosted(self, recipe: Recipe) -> list[Step]:
        """The objects that check the processor's features and take real time, where needed."""
        features = "-DLB_REQUIRES=" + " ".join(f"X({name})" for name in recipe.requires)
        steps = [self.harness(HOSTED / "features.c", [features])] if recipe.requires else []
        return steps + ([self.harness(HOSTED / "benchmark.cc")] if self.timed else [])

    def link_command(self, recipe: Recipe) -> tuple[tuple[str, ...], list[Path]]:
        """The start of a link command, and the files that it reads besides objects."""
        script = self.target.linker_script
        scripts = [self.target.folder / script] if script else []
        flags = [*self.options.recorded_flags(self.target, recipe.flags), *self.target.link_flags]
        return (self.compiler, *flags, *(f"-T{s}" for s in scripts), "-Wl,--gc-sections"), scripts

    def plan(self, recipe: Recipe) -> Plan:
        """Every step from a recipe's sources to its image."""
        self._check_buffers_fit(recipe)
        own = self.implementation(recipe)
        hashing = [step for source, step in own.items() if HASHING.search(source.name)]
        interfaces = (FIRMWARE / "interfaces" / f"{name}.c" for name in recipe.interfaces)
        include = (*recipe.include, *recipe.interface_include)
        extra = [*recipe.flags, *macros(recipe), *(["-w"] if recipe.external else [])]
        harness = [
            *(self.harness(s, extra, include) for s in interfaces),
            *self.server(recipe.operations),
            *self.board(),
            *self.hosted(recipe),
        ]
        command, scripts = self.link_command(recipe)
        link = Link(
            flash_bytes=self.target.flash_bytes,
            ram_bytes=self.target.ram_bytes,
            objcopy=self.target.objcopy,
            folder=self.folder / "images" / digest(recipe.cell, recipe.external, self.options),
            command=command,
            scheme_objects=tuple(step.output for step in own.values() if step not in hashing),
            hashing_objects=tuple(step.output for step in hashing),
            harness_objects=tuple(step.output for step in harness),
            libraries=BENCHMARK_LIBRARIES * self.timed + (("-lm",) if recipe.external else ()),
            entries=recipe.entries,
            meter=self.meter[0].output if self.meter else None,
        )
        return self.finish(recipe, link, [*own.values(), *harness, *self.meter], scripts)

    def finish(
        self, recipe: Recipe, link: Link, steps: Sequence[Step], scripts: Sequence[Path] = ()
    ) -> Plan:
        """The steps, and then the link."""
        made = {step.output for step in steps}
        sources = [*scripts, *(p for step in steps for p in step.inputs if p not in made)]
        fingerprint = digest(
            self.own_hash,
            link,
            [step.signature for step in steps],
            [self.files.content_hash(path) for path in sources],
        )
        inputs = (*scripts, *(step.output for step in steps))
        output = link.folder / "image.json"
        last = Step(
            f"Linking {recipe.cell}", output, inputs, fingerprint, partial(link, fingerprint)
        )
        return Plan((*steps, last), fingerprint)

    def _check_buffers_fit(self, recipe: Recipe) -> None:
        """Code for buffers several times the chip's RAM may not even compile."""
        ram = self.target.ram_bytes
        if isinstance(recipe.scheme, Frodo) and "frodo" in recipe.interfaces and ram:
            sizes = recipe.scheme.sizes
            needed = sizes["sk"] + sizes["ct"] + sizes["ss"]
            if needed > ram:
                raise DoesNotFitError("RAM", needed, ram, "for decapsulation's buffers alone")

    def _meter(self) -> list[Step]:
        """The target's meter, a program for this computer."""
        if not (meter := self.target.meter):
            return []
        common = METERS / "common"
        sources = [*sources_in(common), *sources_in(METERS / meter.folder)]
        output = self.folder / "meter"
        command = ["cc", "-O2", *STRICT, f"-I{common}", *map(str, sources), *meter.flags]
        inputs = {path: 0 for s in sources for path in self.files.reached_from(s, (common,))}
        label = f"Building the {meter.name}"
        return [tool_step(label, output, inputs, [*command, "-o", output], version_line("cc"))]


def macros(recipe: Recipe) -> list[str]:
    """The compiler options that choose a recipe's scheme and settings."""
    return [f"-D{macro}" for macro in (*recipe.scheme.defines, *recipe.defines)]
