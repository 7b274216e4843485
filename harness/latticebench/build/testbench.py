"""The steps that build an FPGA cell: its designs, through Verilator, around the protocol server."""

import os
import re
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from latticebench.build.compile import BUILD, Compile, shared_object
from latticebench.build.design import Design, designs
from latticebench.build.firmware import LinkFirmware
from latticebench.build.plan import SERVER_INCLUDE, STRICT, Plan, Planner, descriptions, macros
from latticebench.build.tools import TOOL_SECONDS, is_below, run_tool
from latticebench.build.tracking import Step, ToolReport, digest
from latticebench.paths import FIRMWARE
from latticebench.toolbox.flags import PLAIN_NAMES

# Registers power up with arbitrary contents. Keeping temporaries in the model saves zeroing them.
VERILATE = ("verilator", "--cc", "-O3", "--x-initial", "unique", "-fno-localize")
RUNTIME = ("verilated.cpp", "verilated_threads.cpp")
# The models are megabytes of C++, and take far longer than any C file.
COMPILER_SECONDS = 10 * TOOL_SECONDS


@cache
def _verilator_root() -> Path:
    return Path(run_tool(["verilator", "--getenv", "VERILATOR_ROOT"]).strip()).resolve()


@dataclass(frozen=True)
class Verilate(Step):
    """Writes one source file for all the models: most of a compiler's time goes into headers."""

    models: dict[str, Design]
    # Says which of decapsulation's registers the test bench may see.
    registers: Path

    def known_inputs(self) -> list[str]:
        """The designs' folder has them all."""
        return [str(path) for path in (self.registers, *self.models["decaps"].files)]

    def run(self) -> ToolReport:
        """Make the models."""
        folder, read = self.output.with_suffix(""), set[str]()
        shutil.rmtree(folder, ignore_errors=True)
        for name, design in self.models.items():
            visible = [self.registers] if name == "decaps" else []
            output = ["--prefix", f"V{name}", "--Mdir", str(folder)]
            run_tool(
                [*self.command, *output, *visible, *design.verilator_arguments], design.top.parent
            )
            listing = os.fsdecode((folder / f"V{name}__verFiles.dat").read_bytes())
            read |= {str(design.top.parent / n) for n in re.findall(r'(?m)^S .*? "(.*)"$', listing)}
        code = sorted(path for path in folder.iterdir() if path.suffix in (".cpp", ".h"))
        # Newer Verilators guard against two models' precompiled headers; none is precompiled here.
        lines = [f"#undef VL_PCH_INCLUDED\n#include <{p.name}>\n" for p in code if p.suffix != ".h"]
        self.output.write_text("".join(lines))
        installed = [str(_verilator_root())]
        files = sorted(name for name in read if Path(name).suffix in (".sv", ".svh", ".vlt"))
        sources = [n for n in files if Path(n).is_file() and not is_below(n, installed)]
        return ToolReport([*sources, str(self.registers)], written=list(map(str, code)))


def _cxx(source: Path, flags: list[str]) -> Compile:
    include = _verilator_root() / "include"
    command = ["g++", "-std=c++17", "-O1", f"-isystem{include}", f"-isystem{include}/vltstd"]
    return shared_object([*command, *flags], source, COMPILER_SECONDS, [str(_verilator_root())])


class BenchPlanner(Planner):
    """Plans a cell whose implementation is hardware. The program is a simulator, whose size says
    nothing of the designs."""

    def plan(self) -> Plan:
        """Every step from the recipe's design to its simulator."""
        recipe, board, models = self.recipe, self.target.folders[-1], designs(self.recipe)
        unit = BUILD / "models" / digest(models) / "models.hpp"
        label = f"Building the models of {recipe.cell}"
        verilate = Verilate(label, unit, VERILATE, models, board / "registers.vlt")
        include = (board, *SERVER_INCLUDE)
        generated = [f"-isystem{unit.parent}", f"-isystem{unit.with_suffix('')}"]
        flags = [*STRICT, PLAIN_NAMES, *macros(recipe), *generated]
        flags += [f"-I{folder}" for folder in include]
        objects = [
            _cxx(board / "bench.cpp", flags),
            *(_cxx(_verilator_root() / "include" / name, []) for name in RUNTIME),
            *(
                self.harness_object(self.interface_source(name), macros(recipe), include)
                for name in (*recipe.interfaces, "fpga_bench")
            ),
            *self.server((*recipe.operations, "disturb", "switching")),
            self.harness_object(FIRMWARE / "boards" / "linux" / "main.c"),
        ]
        link = LinkFirmware(
            f"Linking {recipe.cell}",
            self.output,
            ("g++", *self.target.link_flags),
            tuple(step.output for step in objects),
        )
        return Plan([[verilate], list(objects), [link]], descriptions(recipe))
