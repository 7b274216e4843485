"""Copies of this folder's two KEMs, with macros that choose their habits and faults."""

import shutil
from pathlib import Path

from support import external, measured

HERE = Path(__file__).parent


def kem(kind, folder, macros=""):
    shutil.copytree(HERE / kind, folder)
    (folder / "config.mk").write_text(" ".join(f"-D{macro}" for macro in macros.split()))
    return folder


def result_of(kind, folder, macros="", target="stm32f407", settings=None):
    return measured(*external(target, kem(kind, folder, macros)), settings)


def has(lines, words):
    return any(words in line for line in lines)
