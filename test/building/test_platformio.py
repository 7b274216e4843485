"""A plain `pio` on our own cells, in a copy of the checkout under a path with spaces."""

import shutil

import pytest

from building.projects import pio
from latticebench.build.image import Image
from latticebench.build.images import build
from latticebench.build.options import BuildOptions
from latticebench.paths import PROJECT
from latticebench.results.store import load_folders
from support import PROCESSORS, case, recipe


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "my checkout"
    for name in ("harness", "impls", "test/unity"):
        shutil.copytree(PROJECT / name, copy / name, ignore=shutil.ignore_patterns(".pio"))
    shutil.copy(PROJECT / "platformio.ini", copy)
    return copy


def test_upload_then_benchmark_measures_the_image_that_run_does(checkout):
    assert "nothing has been uploaded" in pio(
        checkout, "run", "-e", "atxmega128a1", "-t", "benchmark", status=1
    )
    pio(checkout, "run", "-t", "upload")
    text = pio(checkout, "run", "-t", "benchmark")
    assert "cycles, modelled" in text and "Compiling" not in text and "Linking" not in text
    results = load_folders([checkout / "out/results"])
    assert sorted(result.target for result in results) == sorted(PROCESSORS)
    for result in results:
        image = build(recipe(*result.cell), BuildOptions())
        assert result.provenance.image == image.sha256
        assert [f.flash_bytes for f in result.footprints] == [s.flash_bytes for s in image.sizes]

    with (checkout / "impls/ref/frodo/kem.c").open("a") as source:
        source.write("int lb_edited;\n")
    assert "stale" in pio(checkout, "run", "-e", "stm32f407", "-t", "benchmark", status=1)


@pytest.mark.parametrize(
    ("cell", "options", "same"),
    [
        ("stm32f407 RLWE-256 m4-fast", "custom_opt = s\ncustom_compiler = clang", "s||clang"),
        case(
            "arm64 FrodoKEM-640-SHAKE neon-sha3", "build_flags = -O2 -fno-inline", "2|-fno-inline|"
        ),
        case("atxmega128a1 FrodoKEM-640-AES avr-stream", "", "3||"),
        case("native RLWE-256 ref", "", "3||"),
    ],
)
def test_so_it_does_under_other_options(checkout, cell, options, same):
    target, scheme, implementation = cell.split()
    with (checkout / "platformio.ini").open("a") as file:
        file.write(f"[env:other]\nboard = {target}\ncustom_scheme = {scheme}\n")
        file.write(f"custom_impl = {implementation}\n{options}\n")
    pio(checkout, "run", "-e", "other")
    level, flags, compiler = same.split("|")
    image = build(recipe(*cell.split()), BuildOptions.parse(level, flags, None, compiler or None))
    assert Image.load(checkout / ".pio/build/other/firmware.elf").sha256 == image.sha256


def test_a_copy_does_not_build_the_original(checkout):
    pio(checkout, "run", "-e", "stm32f407", "-t", "compiledb")
    copy = shutil.copytree(checkout, checkout.with_name("copy"), symlinks=True)
    text = pio(copy, "run", "-e", "stm32f407", status=1)
    assert "pio-link" in text
    for link in copy.glob(".pio/core/platforms/*.pio-link"):
        link.unlink()
    pio(copy, "run", "-e", "stm32f407", "-t", "compiledb")
    assert str(checkout) not in (copy / "compile_commands.json").read_text()


@pytest.mark.parametrize("target", PROCESSORS)
def test_pio_test_runs_each_suite_on_its_own_image(checkout, target):
    suite = checkout / "test/unity/test_zeroth"
    suite.mkdir()
    (suite / "main.c").write_text(
        '#include "suite.h"\nstatic void alone(void) {}\n'
        "void run_suite(void) { RUN_TEST(alone); }\n"
    )
    text = pio(checkout, "test", "-e", target, "-f", "test_secrets", "-f", "test_zeroth")
    assert "5 succeeded" in text and text.count("alone") == 1
