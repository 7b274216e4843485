"""The steps that build an FPGA cell: its cores, through Verilator, around the protocol server."""

import shutil
from functools import cache, partial
from pathlib import Path

from latticebench.build.cores import Core, cores
from latticebench.build.image import Footprint
from latticebench.build.link import Link
from latticebench.build.plan import SERVER_INCLUDE, STRICT, Plan, Planner, macros
from latticebench.build.steps import TOOL_SECONDS, Step, digest, run_tool
from latticebench.catalog.recipe import Recipe
from latticebench.paths import FIRMWARE
from latticebench.toolbox.tools import version_line

# Registers power up with arbitrary contents. Keeping temporaries in the model saves zeroing them.
VERILATE = ("verilator", "--cc", "-O3", "--x-initial", "unique", "-fno-localize")
RUNTIME = ("verilated.cpp", "verilated_threads.cpp")
# The models are megabytes of C++, and take far longer than any C file.
COMPILER_SECONDS = 10 * TOOL_SECONDS


class BenchLink(Link):
    """The program is a simulator, whose size says nothing of the cores."""

    def _measure_sizes(self) -> tuple[list[Footprint], int]:
        return [], 0


@cache
def _verilator_include() -> Path:
    return Path(run_tool(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()) / "include"


def _verilation() -> str:
    return digest(VERILATE, version_line("verilator"))


def _verilate(models: dict[str, Core], registers: Path, unit: Path) -> None:
    """Write one source file for all the models: most of a compiler's time goes into headers."""
    shutil.rmtree(unit.parent, ignore_errors=True)
    for name, core in models.items():
        visible = [registers] if name == "decaps" else []
        output = ["--prefix", f"V{name}", "--Mdir", str(unit.parent)]
        run_tool([*VERILATE, *output, *visible, *core.verilator_arguments], cwd=core.top.parent)
    # Newer Verilators guard against two models' precompiled headers; none is precompiled here.
    sources = sorted(unit.parent.glob("*.cpp"))
    lines = [f"#undef VL_PCH_INCLUDED\n#include <{path.name}>\n" for path in sources]
    unit.write_text("".join([f"// {_verilation()}\n", *lines]))


class BenchPlanner(Planner):
    """Plans cells of a target whose implementations are hardware."""

    def _cxx(self, source: Path, flags: list[str], inputs: list[Path], label: str) -> Step:
        include = _verilator_include()
        command = ["c++", "-std=c++17", "-O1", f"-isystem{include}", f"-isystem{include}/vltstd"]
        command += [*flags, "-c", str(source)]
        output = self.folder / "objects" / f"{digest(command)}.o"
        versions = version_line("c++") + version_line("verilator")
        action = partial(run_tool, [*command, "-o", output], seconds=COMPILER_SECONDS)
        return Step(f"Compiling {label}", output, tuple(inputs), digest(command, versions), action)

    def plan(self, recipe: Recipe) -> Plan:
        """Every step from a recipe's design to its simulator."""
        models, board = cores(recipe), self.target.folder
        design, registers = models["decaps"].files, board / "registers.vlt"
        unit = self.folder / "models" / digest(models) / "models.hpp"
        verilate = Step(
            f"Building the models of {recipe.cell}",
            unit,
            (*design, registers),
            _verilation(),
            partial(_verilate, models, registers, unit),
        )
        include = (board, *SERVER_INCLUDE)
        flags = [*STRICT, *macros(recipe), f"-isystem{unit.parent}", *(f"-I{f}" for f in include)]
        inputs = [unit, *verilate.inputs, *self.files.reached_from(board / "bench.cpp", include)]
        objects = [
            self._cxx(board / "bench.cpp", flags, inputs, f"the test bench of {recipe.cell}"),
            *(self._cxx(_verilator_include() / name, [], [], name) for name in RUNTIME),
            *(
                self.harness(FIRMWARE / "interfaces" / f"{name}.c", macros(recipe), include)
                for name in ("frodo", "fpga_bench")
            ),
            *self.server((*recipe.operations, "disturb", "switching")),
            *self.board(),
            self.harness(FIRMWARE / "boards" / "linux" / "main.c"),
        ]
        link = BenchLink(
            flash_bytes=None,
            ram_bytes=None,
            objcopy=None,
            folder=self.folder / "images" / digest(recipe.cell),
            command=("c++", *self.target.link_flags),
            scheme_objects=(),
            hashing_objects=(),
            harness_objects=tuple(step.output for step in objects),
            libraries=(),
            entries={},
            meter=None,
        )
        return self.finish(recipe, link, [verilate, *objects])
