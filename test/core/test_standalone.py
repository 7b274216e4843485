"""The implementations in other people's builds: `sources`, and ref under other compilers."""

import hashlib
import json
import subprocess

import pytest

from latticebench.build.standalone import copy, standalone
from latticebench.catalog.schemes import SCHEMES
from latticebench.measure.cases.frodo import known_answers
from latticebench.paths import IMPLS, PROJECT
from latticebench.toolbox.tools import Tool, ensure
from support import BARE_ARM, bench, case, recipe

FIRMWARE = PROJECT / "test/fixtures/own_firmware.c"
MAKEFILE = """include crypto/latticebench.mk
program:
\t$(LB_CC) $(LB_CFLAGS) $(LB_SOURCES) main.c $(LB_LDFLAGS) $(MORE) -o $@
"""
STRICT = "-std=c99 -Wall -Wextra -Wpedantic -Wshadow -Wvla -Werror"


def assert_known_answer(command, scheme):
    answer, sizes = known_answers(SCHEMES[scheme])[0], SCHEMES[scheme].sizes
    coins = bytes.fromhex(answer.keygen_coins + answer.encaps_coins)
    output = subprocess.run(command, input=coins, stdout=subprocess.PIPE, check=True).stdout
    for name in ("pk", "sk", "ct"):
        part, output = output[: sizes[name]], output[sizes[name] :]
        assert hashlib.sha256(part).hexdigest() == getattr(answer, f"{name}_sha256")
    assert output.hex() == answer.ss * 2
    assert subprocess.run(command, input=coins[:-1]).returncode == 3, "no coins must be an error"


@pytest.mark.parametrize(
    ("target", "implementation", "more", "emulator"),
    [
        ("stm32f407", "m4-small", BARE_ARM, "qemu-arm"),
        ("arm64", "neon-fast", "-static", "qemu-aarch64"),
    ],
)
def test_copied_files_give_the_known_answers(tmp_path, target, implementation, more, emulator):
    ensure([Tool("make", "make")])
    cell = ("--target", target, "--scheme", "FrodoKEM-640-AES", "--impl", implementation)
    done = bench("sources", *cell, "--copy", tmp_path / "crypto")
    listed = json.loads(done.stdout)
    copied = {str(p.relative_to(listed["folder"])) for p in tmp_path.rglob("*") if p.is_file()}
    assert copied == {*listed["sources"], *listed["headers"], "LICENSE", "latticebench.mk"}
    assert (tmp_path / "crypto/LICENSE").read_text() == (PROJECT / "LICENSE").read_text()
    (tmp_path / "main.c").write_text(FIRMWARE.read_text())
    (tmp_path / "Makefile").write_text(MAKEFILE)
    subprocess.run(["make", "-s", f"MORE={more}"], cwd=tmp_path, check=True)
    assert_known_answer([emulator, tmp_path / "program"], "FrodoKEM-640-AES")

    edited = tmp_path / "crypto" / listed["sources"][0]
    edited.write_text("my changes")
    assert bench("sources", *cell, "--copy", tmp_path / "crypto").returncode == 2
    assert edited.read_text() == "my changes"


@pytest.mark.parametrize("cell", [("RLWE-256", "avr-fast"), ("FrodoKEM-640-AES", "avr-stream")])
def test_copied_xmega_files_link_by_themselves(tmp_path, cell):
    chosen = recipe("atxmega128a1", *cell)
    files = standalone(chosen)
    copy(files, tmp_path)
    (tmp_path / "main.c").write_text("int main(void) {}")
    keep = [f"-Wl,--require-defined={name}" for name in chosen.entries.values()]
    command = [files.compiler, *files.flags, *files.sources, "main.c", *keep, "-Wl,--gc-sections"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0


def build_ref(scheme, command, program, *paths):
    files = standalone(recipe("native", scheme, "ref"))
    flags = [flag for flag in files.flags if flag.startswith(("-D", "-I"))]
    whole = [*command.split(), *paths, *flags, *files.sources, FIRMWARE, "-o", program]
    subprocess.run(whole, cwd=IMPLS, check=True)


@pytest.mark.parametrize("scheme", ["FrodoKEM-r1-640-AES", case("FrodoKEM-976-SHAKE")])
@pytest.mark.parametrize("compiler", ["gcc -Wcast-align=strict", "clang -Wcast-align"])
@pytest.mark.parametrize("level", ["-Os", *map(case, ["-O0", "-O3", "-O3 -flto"])])
def test_ref_is_strict_c99_at_any_level(tmp_path, scheme, compiler, level):
    ensure([Tool("clang", "clang")])
    build_ref(scheme, f"{compiler} {STRICT} {level}", tmp_path / "program")
    assert_known_answer([tmp_path / "program"], scheme)


@pytest.mark.parametrize("scheme", ["FrodoKEM-640-SHAKE", case("FrodoKEM-r1-976-AES")])
def test_ref_on_a_big_endian_processor(tmp_path, scheme):
    # The ARM64 compiler makes big-endian code, but has no C library for it.
    library = PROJECT / "test/fixtures/big_endian_libc.c"
    flags = "-mbig-endian -O1 -nostdlib -static -fno-stack-protector -fno-builtin"
    (tmp_path / "gnu").mkdir()
    (tmp_path / "gnu/stubs-lp64_be.h").touch()
    build_ref(
        scheme, f"aarch64-linux-gnu-gcc {flags}", tmp_path / "program", "-I", tmp_path, library
    )
    assert_known_answer(["qemu-aarch64_be", tmp_path / "program"], scheme)
