"""The tracker's rules for Thumb's conditional instructions and flags."""

import re
import shutil
from pathlib import Path

from latticebench.build.images import build
from latticebench.measure.leaks.search import find_leaks
from latticebench.measure.settings import Settings
from support import external, toy_kem

SOURCE = Path(__file__).with_name("conditions.S")


def test_exactly_the_functions_that_act_on_the_secret_are_found(tmp_path):
    names = re.findall(r"^function (\w+)", SOURCE.read_text(), re.MULTILINE)
    hooks = {
        "top": "".join(f"void {name}(unsigned, unsigned);" for name in names),
        "decaps": "".join(f"{name}(sk[0], 1);" for name in names),
    }
    folder = toy_kem(tmp_path / "toy" / "conditions", **hooks)
    shutil.copy(SOURCE, folder)
    (cell,) = external("stm32f407", folder)
    leaks, _ = find_leaks(cell, build(cell, Settings().build), Settings(), 1)
    assert {f.function for f in leaks.findings} == {n for n in names if n.startswith("leaks_")}
