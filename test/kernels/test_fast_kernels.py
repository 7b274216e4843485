"""The Cortex-M4 Keccak and the fast Ring-LWE kernels, at inputs that operations never reach."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from generating_rlwe import RINGS
from support import BARE_ARM

HERE = Path(__file__).parent
IMPLS = HERE.parents[1] / "impls"
M4 = f"arm-none-eabi-gcc -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard {BARE_ARM}"
TOOLS = {
    "m4asm": (M4, "arm-none-eabi-", "qemu-arm"),
    "neon": (
        "aarch64-linux-gnu-gcc -march=armv8-a+crypto -static",
        "aarch64-linux-gnu-",
        "qemu-aarch64",
    ),
}


def failed_line(folder, backend, program, sources, twins, flags=()):
    """Builds and runs a program beside the twins, whose symbols get the prefix `twin_`."""
    compiler, binutils, emulator = TOOLS[backend]
    cc = [
        *compiler.split(),
        "-O2",
        "-Wall",
        "-Wextra",
        "-Werror",
        f"-I{IMPLS}/ref/include",
        *flags,
    ]
    twin, image = folder / "twin.o", folder / "image"
    subprocess.run([*cc, "-r", "-nostdlib", *twins, "-o", twin], check=True)
    symbols = subprocess.check_output([binutils + "nm", twin], text=True)
    renames = [
        f"--redefine-sym={name}=twin_{name}" for name in set(re.findall(r"\blb_\w+", symbols))
    ]
    subprocess.run([binutils + "objcopy", *renames, twin], check=True)
    subprocess.run([*cc, HERE / program, *sources, twin, "-o", image], check=True)
    done = subprocess.run([emulator, "-cpu", "max", image], timeout=120, capture_output=True)
    assert b"Error" not in done.stderr, "it was not even loaded, which says nothing of the kernels"
    return done.returncode


def keccak(folder, kernels):
    twins = [IMPLS / "ref/symmetric/keccak_permute.c"]
    return failed_line(folder, "m4asm", "keccak.c", kernels.glob("*.S"), twins)


def files_of(manifest):
    part = tomllib.loads(manifest.read_text())["part"][0]
    return {
        Path(name).stem: manifest.parent / name for name in part.get("common", []) + part["sources"]
    }


def rlwe(folder, backend, ring, aes_bits, impls=IMPLS, flags=()):
    twins = files_of(IMPLS / "ref/rlwe/impl.toml")
    del twins["random"], twins["pke"]
    sources = twins | files_of(impls / backend / "rlwe/fast.toml")
    half = (ring.q + 1) // 2
    m4_limits = (7 if ring.n == 256 else 4) * half, half
    forward, inverse = m4_limits if backend == "m4asm" else (32767, ring.q - 1)
    macros = {"LB_RLWE_N": ring.n, "LB_RLWE_AES_BITS": aes_bits}
    macros |= {"NTT_LIMIT": forward, "INTT_LIMIT": inverse}
    flags = [f"-D{name}={value}" for name, value in macros.items()] + list(flags)
    return failed_line(folder, backend, "rlwe.c", sources.values(), twins.values(), flags)


def mutated(folder, file, old, new):
    impls = shutil.copytree(IMPLS, folder / "impls")
    text = (impls / file).read_text()
    assert old in text
    (impls / file).write_text(text.replace(old, new))
    return impls


def test_keccak_agrees_at_every_offset_and_length(tmp_path):
    assert keccak(tmp_path, IMPLS / "m4asm/keccak") == 0


def test_a_keccak_lane_too_many_is_caught(tmp_path):
    old = "cmp.w length, #8"
    impls = mutated(tmp_path, "m4asm/keccak/keccak_bytes.S", old, "cmp.w length, #7")
    assert keccak(tmp_path, impls / "m4asm/keccak") != 0


@pytest.mark.parametrize("backend", TOOLS)
@pytest.mark.parametrize(
    ("ring", "aes_bits"), [(RINGS[0], 128), (RINGS[1], 256)], ids=["256", "512"]
)
def test_rlwe_kernels_agree_at_the_extremes(tmp_path, backend, ring, aes_bits):
    assert rlwe(tmp_path, backend, ring, aes_bits) == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("m4asm/rlwe/ntt.S", "radix8 8, 1", "radix8 8, 0"), ("neon/rlwe/ntt.c", "? 0x10", "? 0")],
)
def test_a_missing_reduction_is_caught(tmp_path, file, old, new):
    impls = mutated(tmp_path, file, old, new)
    assert rlwe(tmp_path, file.split("/")[0], RINGS[0], 128, impls) != 0


@pytest.mark.exhaustive
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
def test_clang_builds_the_neon_kernels(tmp_path, monkeypatch, level):
    clang = "clang --target=aarch64-linux-gnu -march=armv8-a+crypto -static"
    monkeypatch.setitem(TOOLS, "neon", (clang, *TOOLS["neon"][1:]))
    assert rlwe(tmp_path, "neon", RINGS[1], 128, flags=[level]) == 0


def shrinking_layers(file, ring):
    masks = re.search(r"SHRINKING .*\? (\w+) : (\w+)", (IMPLS / "neon/rlwe" / file).read_text())
    return int(masks[1 + RINGS.index(ring)], 0)


def largest_neon_value(ring, mask, forward):
    """The worst case of any lane, from the bounds that arithmetic.h states."""
    q = ring.q
    size = largest = q - 1
    for layer in range(ring.n.bit_length() - 1):
        operand = size if forward else 2 * size
        product = q / 2 + q * operand / 2**16
        shrunk = q / 2 + operand * abs(1 - round(2**15 / q) * q / 2**15)
        other = shrunk if mask >> layer & 1 else operand
        size = other + product if forward else max(other, product)
        largest = max(largest, operand, size)
    return largest


@pytest.mark.parametrize("ring", RINGS, ids=["256", "512"])
@pytest.mark.parametrize("file", ["ntt.c", "intt.c"])
def test_neon_transforms_cannot_overflow(ring, file):
    mask = shrinking_layers(file, ring)
    assert largest_neon_value(ring, mask, file == "ntt.c") < 2**15
    assert largest_neon_value(ring, mask & mask - 1, file == "ntt.c") >= 2**15
