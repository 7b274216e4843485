"""The sections that cannot be run or measured rightly, and those that hold anything after a reset
(docs/reference/memory.md)."""

import re
from collections.abc import Sequence
from pathlib import Path

from latticebench.build import elf
from latticebench.build.linkmap import Piece
from latticebench.errors import CellError

# Priorities up to 100 are the compiler's own, as for its sanitizers.
_CONSTRUCTORS = re.compile(r"\.(preinit_array|init_array|ctors|init\d?)(\.(?!0*(100|\d\d?)$).*)?")
# cortex-m.ld keeps these out of the flash.
_UNSET = re.compile(r"\.(noinit|no_init|uninit)(\..*)?")
_DESCRIPTIONS = (".debug", ".zdebug", ".gnu.debuglto", ".ARM.ex")


def _fault(piece: Piece, sections: dict[str, elf.Section], flash_bytes: int | None) -> str | None:
    if _CONSTRUCTORS.fullmatch(piece.name):
        return (
            "has a constructor, whose time would be in no operation: call it from the operations"
            " that need it"
        )
    section = sections.get(piece.output)
    if not section or piece.name.startswith(_DESCRIPTIONS):
        return None
    inside = range(piece.start, piece.start + piece.size)
    if not section.allocated:
        if any(address in inside for address in section.named):
            return 'has no flags, so it is not loaded: give it "ax" for code, "a" or "aw" for data'
        return None
    if section.in_ram and any(address in inside for address in section.code):
        return (
            "has code that would run from RAM, and only code in flash can be timed: leave it in"
            " .text"
        )
    if flash_bytes is None:
        return None
    if section.thread_local:
        return "has thread-local data, and this chip has no threads"
    if piece.orphan:
        return "has no place in the board's linker script, so start-up would not set it up"
    flash = min(each.load for each in sections.values() if each.stored)
    if section.stored and section.load > flash + flash_bytes:
        return "is stored outside the flash, and nothing else is programmed or emulated"
    return None


def check_sections(program: Path, own: Sequence[Piece], flash_bytes: int | None) -> None:
    """`own` are the implementation's pieces. Under an operating system there is no flash."""
    sections = {section.name: section for section in elf.sections(program)}
    for piece in own:
        if fault := _fault(piece, sections, flash_bytes):
            raise CellError("section", f"`{piece.name}` {fault}")


def unset_memory(placed: Sequence[Piece]) -> list[list[int]]:
    """The start and end of each stretch of static RAM that a chip's start-up leaves as it is."""
    unset = (piece for piece in placed if piece.output and _UNSET.fullmatch(piece.name))
    return [[piece.start, piece.start + piece.size] for piece in unset]
