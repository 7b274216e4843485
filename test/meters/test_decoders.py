"""The plugin's decoders against Capstone: every 16-bit encoding, and a sample of the wide ones."""

import ctypes
import random
import re
import subprocess
from collections import namedtuple
from pathlib import Path

import capstone
import pytest

from meters.qemu_rig import METERS

Decoded = namedtuple("Decoded", "size branches memory divides address results multiplies")

CONDITIONS = "(eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le|al|nv)"
REGISTERS = [*(f"r{n}" for n in range(9)), "sb", "sl", "fp", "ip", "sp", "lr", "pc"]
# Capstone also knows instructions that the Cortex-M4 lacks, or that a KEM has no use for.
THUMB_IGNORED = re.compile(
    r"ldc|stc|m[cr]{2,3}|cdp|f(ld|st)m|pl[di]|mrs|msr|rfe|srs|lda|stl|...exd|strex|ttt?a?|b[lx]x?ns"
    r"|v(?!(ldr|str|ldm|stm|push|pop|(div|sqrt|add|mul)\.f32))|bxj|blx #"
)


@pytest.fixture(scope="module")
def decode(tmp_path_factory):
    library = tmp_path_factory.mktemp("decoders") / "decode.so"
    sources = [METERS / "qemu" / name for name in ("thumb.c", "arm64.c")]
    sources.append(Path(__file__).with_name("decode.c"))
    command = ["cc", "-shared", "-fPIC", "-I", METERS / "qemu", *sources, "-o", library]
    subprocess.run(command, check=True)
    function = ctypes.CDLL(library).decode

    def call(thumb, code):
        fields = (ctypes.c_int * 7)()
        function(thumb, ctypes.c_uint32(code), fields)
        return Decoded(*fields)

    return call


def disassemble(architecture, mode, codes):
    engine = capstone.Cs(architecture, mode)
    for code in codes:
        for _, size, name, operands in engine.disasm_lite(code.to_bytes(4, "little"), 0, 1):
            yield code, size, name.removesuffix(".w"), operands


def registers(text):
    return sum(1 << REGISTERS.index(word) for word in {*re.findall(r"\w+", text)} & {*REGISTERS})


def test_thumb(decode):
    chance = random.Random(4)
    wide = [chance.randrange(0xE800, 0x10000) | chance.getrandbits(16) << 16 for _ in range(60_000)]
    narrow = [code for code in range(0xE800) if code >> 8 != 0xBF]  # an IT would affect the next
    divisions = [0xF0F2FBB1, 0xF0F2FB91]
    mode = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
    seen = 0
    for code, size, name, operands in disassemble(
        capstone.CS_ARCH_ARM, mode, narrow + wide + divisions
    ):
        text = f"{name} {operands}"
        unpredictable = size == 4 and "pc" in operands.split("[")[0] and name not in ("ldr", "pop")
        if THUMB_IGNORED.match(text) or unpredictable:
            continue
        ours, first = decode(True, code), operands.split(",")[0]
        memory = re.match("v?(ld|st|push|pop)|tb[bh]", name)
        jumps = re.fullmatch(f"b{CONDITIONS}?|bl|bl?x|cbn?z|tb[bh]", name)
        writes_pc = "pc}" in operands if name == "pop" else first == "pc" and name != "cmp"
        assert ours.size == size, text
        assert ours.memory == bool(memory), text
        assert ours.branches == bool(jumps or writes_pc), text
        assert ours.divides == bool(re.match("[suv]div|vsqrt", name)), text
        assert ours.multiplies == bool(re.match("mul|ml[as]|[su]m[almu]", name)), text
        if "[" in operands:
            assert ours.address == registers(operands.split("[")[1]), text
        if re.fullmatch("cmp|cmn|tst|teq|str[bhd]?", name):
            assert not ours.results, text
        elif (
            re.match("ldr|add|sub|mov|eor|and|orr|ls[lr]|[su]?m[ul]|[su]xt", name) and not writes_pc
        ):
            assert ours.results & registers(first), text
        seen += 1
    assert seen > 70_000


def test_arm64(decode):
    chance = random.Random(64)
    codes = [chance.getrandbits(32) for _ in range(100_000)]
    codes += [0xD65F03C0, 0xD61F0020]
    seen = 0
    for code, _, name, operands in disassemble(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM, codes):
        if re.search(r"\b(za?|p)\d|\bza\b|\.[48]h|\bh\d", operands) and "[x" not in operands:
            continue  # SVE, SME and half precision are beyond ARMv8.0
        if code >> 25 & 15 in (0, 2):
            continue
        ours, text = decode(False, code), f"{name} {operands}"
        jumps = re.fullmatch(rf"bc?\.{CONDITIONS}|bl?r?(a[ab]z?)?|ret|[ct]bn?z", name)
        memory = re.match("ld|st|prf", name) or re.search(r"\[(x\d+|sp)", operands)
        assert ours.branches == bool(jumps), text
        assert ours.memory == bool(memory), text
        seen += 1
    assert seen > 25_000
