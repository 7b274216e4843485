"""The simulator's processor against two independent ones: libsimavr and binutils' decoder."""

import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from latticebench.paths import METERS
from latticebench.toolbox.tools import Tool, ensure


def build(folder, sources=METERS / "xmega", level="-O2"):
    ensure([Tool("libsimavr-dev", "cc", "simavr/sim_avr.h")])
    program = folder / "lockstep"
    files = [Path(__file__).with_name("lockstep.c"), sources / "cpu.c", sources / "bus.c"]
    flags = [level, "-Wall", "-Wextra", "-Werror", f"-I{sources}"]
    subprocess.run(["cc", *flags, *files, "-lsimavr", "-o", program], check=True)
    return program


def run(program, *arguments):
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture(scope="module")
def lockstep(tmp_path_factory):
    return build(tmp_path_factory.mktemp("lockstep"))


@pytest.mark.parametrize(
    ("seed", "count"),
    [(1, 1_000_000), pytest.param(2, 10_000_000, marks=pytest.mark.exhaustive)],
)
def test_random_instructions_give_the_same_state_flags_and_cycles(lockstep, seed, count):
    done = run(lockstep, seed, count)
    assert done.returncode == 0, done.stdout
    counts = [int(n) for n in re.findall(r"^[A-Z_]+ (\d+)$", done.stdout, re.MULTILINE)]
    assert sum(counts) == count
    assert min(counts) > count / 200


@pytest.mark.parametrize(
    ("file", "old", "new", "what"),
    [
        ("flags.h", "(rest & 255) | nonzero", "(rest & 255) | (nonzero & 0)", "flags"),
        ("cpu.c", "STORE(pair(ip->r), RAMP, 1, 1)", "STORE(pair(ip->r), RAMP, 1, 2)", "cycles"),
    ],
)
def test_a_wrong_simulator_is_noticed(tmp_path, file, old, new, what):
    sources = shutil.copytree(METERS / "xmega", tmp_path / "xmega")
    (sources / file).write_text((sources / file).read_text().replace(old, new))
    done = run(build(tmp_path, sources, "-O0"), 1, 100_000)
    assert done.returncode == 1
    assert "difference" in done.stdout
    assert done.stdout.endswith(what)


def test_illegal_words_are_those_of_binutils_and_those_the_chip_lacks(lockstep, tmp_path):
    words = tmp_path / "words.bin"
    words.write_bytes(b"".join(struct.pack("<HH", word, 0) for word in range(2**16)))
    listing = run("avr-objdump", "-D", "-bbinary", "-mavr:107", words).stdout
    unknown = r"\?\?\?\?|undefined|\t(?:xch|las|lac|lat)\t"
    addresses = re.findall(rf"^ *([0-9a-f]+):.*(?:{unknown})", listing, re.MULTILINE)
    assert set(map(int, run(lockstep).stdout.split())) == {int(a, 16) // 4 for a in addresses}
