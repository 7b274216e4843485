"""What the FPGA tests share."""

import shutil
from dataclasses import replace

from latticebench.catalog.cells import built_in
from latticebench.catalog.targets import targets
from latticebench.measure.settings import Settings
from latticebench.measure.trial import seeded
from latticebench.schemes.frodo import model
from latticebench.toolbox.tools import ensure
from support import measured, recipe

CELLS = [cell for cell in built_in() if cell.target.hardware]


def name(cell):
    return f"{cell.scheme.name} {cell.implementation}"


def install():
    ensure(targets()["artix7"].tools)


def fpga(scheme, implementation):
    install()
    return recipe("artix7", scheme, implementation)


def simulated(cell, thorough=False):
    return measured(cell, Settings(synthesis=False, thorough=thorough))


def mutant(cell, folder, file_name, old, new):
    """The cell with one piece of text changed in a copy of its design."""
    (top,) = cell.sources
    design = shutil.copytree(top.parent, folder / "design")
    text = (design / file_name).read_text()
    assert text.count(old) == 1
    (design / file_name).write_text(text.replace(old, new))
    return replace(cell, implementation=f"mutant-{folder.name}", sources=(design / top.name,))


def exchange(p, label):
    """For each operation, its inputs and the model's outputs."""
    coins = seeded(f"{label} keygen", p.keygen_coin_bytes)
    message = seeded(f"{label} encaps", p.encaps_coin_bytes)
    pk, sk = model.keygen(p, coins)
    ct, ss = model.encaps(p, pk, message)
    return {
        "keygen": ({"coins": coins}, {"pk": pk, "sk": sk}),
        "encaps": ({"pk": pk, "coins": message}, {"ct": ct, "ss": ss}),
        "decaps": ({"sk": sk, "ct": ct}, {"ss": ss}),
    }
