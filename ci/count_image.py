"""Prints the cycles of a Cortex-M4 image, which another machine may have built, under this QEMU."""

import argparse
import shutil
from pathlib import Path

from latticebench.build.image import Image
from latticebench.build.images import build
from latticebench.catalog.cells import built_in, pick_one
from latticebench.measure.cell import measure_cell
from latticebench.measure.settings import Settings
from latticebench.names import Selection

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--save", action="store_true", help="first put this machine's image there")
arguments = parser.parse_args()

recipe = pick_one(built_in(), Selection(["stm32f407"], ["FrodoKEM-640-AES"], ["m4-fast"]))
own = build(recipe, Settings().build)
if arguments.save:
    shutil.copytree(own.elf.parent, arguments.folder, dirs_exist_ok=True)
image = Image.load(arguments.folder / own.elf.name, own.meter)
result = measure_cell(recipe, image, Settings())
if result.problem:
    raise SystemExit(str(result.problem))
print(*(figure.value for figure in result.figures if figure.metric == "cycles"))
