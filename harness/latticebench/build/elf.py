"""Reading linked images."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from elftools.dwarf.constants import DW_LANG_Mips_Assembler
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

IDENTITY_BYTES = 16


class Function(NamedTuple):
    """A stretch of code with a name."""

    start: int
    end: int
    name: str


class Sizes(NamedTuple):
    """Initialised data counts as both."""

    flash: int
    ram: int


class Symbols(NamedTuple):
    """What a meter and a crash report need to know of an image."""

    machine: str
    functions: list[Function]
    addresses: dict[str, int]
    undefined: set[str]


def _loaded(elf: Any) -> Iterator[Any]:
    return (s for s in elf.iter_sections() if s["sh_flags"] & SH_FLAGS.SHF_ALLOC)


def sizes(path: Path) -> Sizes:
    """The flash and static RAM that an image takes."""
    with path.open("rb") as file:
        # The linker gives an ARM64 program an offset table of its own, whatever is in it.
        sections = [s for s in _loaded(ELFFile(file)) if not s.name.startswith(".got")]
    return Sizes(
        flash=sum(s["sh_size"] for s in sections if s["sh_type"] != "SHT_NOBITS"),
        ram=sum(s["sh_size"] for s in sections if s["sh_flags"] & SH_FLAGS.SHF_WRITE),
    )


def symbols(path: Path) -> Symbols:
    """Functions, sorted and disjoint. Assembly often gives no size or type: then a global label
    in code is a function, up to the next one."""
    with path.open("rb") as file:
        elf = ELFFile(file)
        machine = elf["e_machine"].removeprefix("EM_").lower()
        code_ends = {
            index: s["sh_addr"] + s["sh_size"]
            for index, s in enumerate(elf.iter_sections())
            if s["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
        }
        table = [s for s in elf.get_section_by_name(".symtab").iter_symbols() if s.name]
    addresses, undefined, candidates = {}, set(), []
    for symbol in table:
        kind, start, section = symbol["st_info"]["type"], symbol["st_value"], symbol["st_shndx"]
        if kind == "STT_FUNC" and machine == "arm":
            start &= ~1
        if section == "SHN_UNDEF":
            undefined.add(symbol.name)
            continue
        addresses[symbol.name] = start
        label = kind == "STT_NOTYPE" and symbol["st_info"]["bind"] == "STB_GLOBAL"
        if section in code_ends and (kind == "STT_FUNC" or label):
            size = symbol["st_size"]
            # Of several names for one address: one with a size, then the plainest.
            weak = symbol["st_info"]["bind"] == "STB_WEAK"
            rank = (not size, label, symbol.name.startswith("_"), weak, len(symbol.name))
            candidates.append(
                (start, rank, start + size if size else code_ends[section], symbol.name)
            )
    functions: list[Function] = []
    inside_until = 0
    for start, (unsized, *_), end, name in sorted(candidates):
        if (unsized and start < inside_until) or (functions and start == functions[-1].start):
            continue
        if functions and functions[-1].end > start:
            functions[-1] = functions[-1]._replace(end=start)
        if end > start:
            functions.append(Function(start, end, name))
        inside_until = 0 if unsized else end
    return Symbols(machine, functions, addresses, undefined)


def assembly_ranges(path: Path) -> list[range]:
    """The code that an assembler made from a source of its own, by the debugging information."""
    with path.open("rb") as file:
        dwarf = ELFFile(file).get_dwarf_info()
        table = dwarf.get_aranges()
        entries = [e for e in table.entries if e.begin_addr] if table else []
        units = {e.info_offset: dwarf.get_CU_at(e.info_offset) for e in entries}
        languages = {
            offset: unit.get_top_DIE().attributes["DW_AT_language"].value
            for offset, unit in units.items()
        }
    return [
        range(entry.begin_addr, entry.begin_addr + entry.length)
        for entry in entries
        if languages[entry.info_offset] == DW_LANG_Mips_Assembler
    ]


def stamp_identity(path: Path, address: int) -> str:
    """Write the start of the hash of an image's loadable bytes at `address`; return the hash."""
    with path.open("r+b") as file:
        sha256, offset = hashlib.sha256(), 0
        for section in _loaded(ELFFile(file)):
            start, size = section["sh_addr"], section["sh_size"]
            sha256.update(f"{start} {size}".encode())
            if section["sh_type"] != "SHT_NOBITS":
                sha256.update(section.data())
                if start <= address < start + size:
                    offset = section["sh_offset"] + address - start
        file.seek(offset)
        file.write(sha256.digest()[:IDENTITY_BYTES])
    return sha256.hexdigest()
