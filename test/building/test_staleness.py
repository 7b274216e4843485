"""An image is always of the sources on disk."""

import os
import shlex

import pytest

from latticebench.build import tracking
from latticebench.build.images import build
from latticebench.build.options import BuildOptions
from latticebench.errors import CellError
from support import bench, case, external, measured, toy_kem

M4 = "stm32f407"
USE = "ss[0] += 0 * *(volatile const uint8_t *)&marker;"
MARKER = "const uint32_t marker = N;"
OLD, NEW = "0x5eed0001", "0x5eed0002"


def holds(image, value):
    return int(value, 16).to_bytes(4, "little") in image.binary.read_bytes()


def rewritten(path, text):
    """With the same size and date."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


class Kem:
    """A toy KEM whose image holds the number N."""

    def __init__(self, root, top, flags="", compiler=None):
        self.root, self.folder = root, root / "a $tree #1" / "toy" / "m4"
        toy_kem(self.folder, top=top, decaps=USE)
        self.options = BuildOptions.parse("3", flags, compiler=compiler)
        self.steps = []

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
        return path

    def build(self):
        self.steps.clear()
        return build(*external(M4, self.folder), self.options, self.steps.append)

    def follows(self, path):
        """Whether the image follows an edit of a file."""
        assert holds(self.build(), OLD)
        rewritten(path, path.read_text().replace(OLD, NEW))
        image = self.build()
        return holds(image, NEW) and not holds(image, OLD)


@pytest.mark.parametrize(
    ("top", "name", "flags"),
    [
        ('#define FILE "n.h"\n#include FILE', "n.h", ""),
        ('/* first */ #include "n.h"', "n.h", ""),
        ('#include "../../n.h"', "../../n.h", ""),
        ("#include <n.h>", "../../more/n.h", "-isystem {root}/more"),
        ("", "../../n.h", "-include {root}/n.h"),
    ],
)
def test_an_edited_header_is_noticed_however_it_is_included(tmp_path, top, name, flags):
    root = shlex.quote(str(tmp_path / "a $tree #1"))
    kem = Kem(tmp_path, f"{top}\n{MARKER}", flags.format(root=root))
    assert kem.follows(kem.write(name, f"#define N {OLD}"))


ASSEMBLY = '.section .rodata\n.global marker\n.balign 4\nmarker:\n.include "n.i"\n.text'


@pytest.mark.parametrize("suffix", [".s", ".S"])
def test_what_the_assembler_includes_is_noticed(tmp_path, suffix):
    kem = Kem(tmp_path, "extern const uint32_t marker;")
    kem.write(f"marker{suffix}", ASSEMBLY)
    assert kem.follows(kem.write("n.i", f".word {OLD}"))


@pytest.mark.parametrize(
    ("flags", "compiler"), [("", None), case("-flto", None), ("", "clang")], ids=str
)
def test_so_is_what_inline_assembly_includes(tmp_path, flags, compiler):
    path = tmp_path / "n.i"
    path.write_text(f".word {OLD}\n")
    lines = ASSEMBLY.replace("n.i", str(path)).replace('"', '\\"').replace("\n", "\\n")
    kem = Kem(tmp_path, f'extern const uint32_t marker;\n__asm__("{lines}");', flags, compiler)
    measured(*external(M4, kem.folder), options=kem.options)  # which installs the compiler
    assert kem.follows(path)


def test_a_file_of_options_is_noticed(tmp_path):
    (tmp_path / "options").write_text(f"-DN={OLD}\n")
    assert Kem(tmp_path, MARKER, f"@{tmp_path}/options").follows(tmp_path / "options")


def test_what_the_linker_reads_is_noticed(tmp_path):
    script = tmp_path / "n.ld"
    script.write_text(f"number = {OLD};\n")
    top = "extern char number;\nconst char *const marker = &number;"
    assert Kem(tmp_path, top, f"-Wl,{script}").follows(script)


def test_an_edited_wrapper_of_the_compiler_is_noticed(tmp_path):
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(f'#!/bin/sh\nexec arm-none-eabi-gcc -DMARK={OLD} "$@"\n')
    wrapper.chmod(0o755)
    assert Kem(tmp_path, MARKER.replace("N", "MARK"), compiler=str(wrapper)).follows(wrapper)


def test_a_link_that_leads_elsewhere_is_noticed(tmp_path):
    kem = Kem(tmp_path, f'#include "n.h"\n{MARKER}')
    for value in (OLD, NEW):
        kem.write(f"../{value}", f"#define N {value}")
    for value in (OLD, NEW):
        (kem.folder / "n.h").unlink(missing_ok=True)
        (kem.folder / "n.h").symlink_to(f"../{value}")
        assert holds(kem.build(), value)


@pytest.mark.parametrize("name", ["n.h", "deep/n.h"])
def test_a_new_header_that_hides_an_old_one_is_noticed(tmp_path, name):
    kem = Kem(tmp_path, f'#include "{name}"\n{MARKER}', f"-I{tmp_path}")
    kem.write(tmp_path / name, f"#define N {OLD}")
    assert holds(kem.build(), OLD)
    kem.write(name, f"#define N {NEW}")
    assert holds(kem.build(), NEW)


def test_a_new_header_that_was_only_asked_about_is_noticed(tmp_path):
    choice = f'#if __has_include("n.h")\n#define N {NEW}\n#else\n#define N {OLD}\n#endif'
    kem = Kem(tmp_path, f"{choice}\n{MARKER}")
    assert holds(kem.build(), OLD)
    kem.write("n.h", "")
    assert holds(kem.build(), NEW)


def test_only_what_an_edit_touches_is_built_again(tmp_path):
    kem = Kem(tmp_path, f"#define N {OLD}\n{MARKER}")
    kem.build()
    kem.write("notes.txt", "no source")
    os.utime(kem.folder / "kem.c")
    kem.build()
    assert kem.steps == []
    assert kem.follows(kem.folder / "kem.c")
    assert [step.split()[0] for step in kem.steps] == ["Compiling", "Linking"]


def meddling_compiler(tmp_path, before="", after=""):
    """Runs shell commands around the compilation of the toy's kem.c, while `armed` exists."""
    wrapper = tmp_path / "wrapper"
    wrapper.write_text(
        f'#!/bin/sh\ncd {tmp_path}\ncase "$*" in *toy/m4/kem.c*) [ -e armed ] && now=1;; esac\n'
        f'[ "$now" ] && {before or ":"}\narm-none-eabi-gcc "$@" || exit\n'
        f'[ "$now" ] && {after or ":"}\nexit 0\n'
    )
    wrapper.chmod(0o755)
    (tmp_path / "armed").touch()
    (tmp_path / "n.h").write_text(f"#define N {OLD}\n")
    return Kem(tmp_path, f'#include "{tmp_path}/n.h"\n{MARKER}', compiler=str(wrapper))


EDIT, UNDO = f"sed -i s/{OLD}/{NEW}/ n.h", f"sed -i s/{NEW}/{OLD}/ n.h"


@pytest.mark.parametrize(("before", "after", "on_disk"), [("", EDIT, NEW), (EDIT, UNDO, OLD)])
def test_an_edit_during_a_build_spoils_neither_it_nor_the_next(tmp_path, before, after, on_disk):
    kem = meddling_compiler(tmp_path, before, f"{after} && rm armed")
    assert holds(kem.build(), on_disk)
    assert holds(kem.build(), on_disk)


def test_a_file_that_never_stands_still_is_named(tmp_path):
    with pytest.raises(CellError, match=r"n\.h keeps changing"):
        meddling_compiler(tmp_path, after="echo >>n.h").build()


def test_a_failed_build_leaves_no_older_image_to_be_run(tmp_path):
    kem = Kem(tmp_path, f'#include "n.h"\n{MARKER}')
    kem.write("n.h", f"#define N {OLD}")
    kem.build()
    (kem.folder / "n.h").unlink()
    for _ in range(2):
        with pytest.raises(CellError, match=r"n\.h"):
            kem.build()


def test_buffers_have_the_sizes_that_the_flags_give_them(tmp_path):
    folder = toy_kem(tmp_path / "toy" / "m4")
    (folder / "params.h").write_text("#ifndef TOY_BYTES\n#define TOY_BYTES 16\n#endif\n")
    result = measured(*external(M4, folder), options=BuildOptions.parse("3", "-D TOY_BYTES=24"))
    assert result.figure("keygen", "buffer_bytes").value == 48


def test_a_damaged_trail_or_output_is_not_current(tmp_path):
    kem = Kem(tmp_path, f"#define N {OLD}\n{MARKER}")
    image = kem.build()
    image.binary.write_bytes(b"")
    assert holds(kem.build(), OLD)
    trail = image.elf.with_name(f"{image.elf.name}.trail")
    trail.write_bytes(trail.read_bytes().replace(b"true", b"null"))
    assert tracking.trail_of(image.elf) is None


def test_a_damaged_work_folder_is_built_and_measured_again(tmp_path):
    folder, work = toy_kem(tmp_path / "toy" / "m4"), tmp_path / "work"

    def figures(name):
        arguments = ("--external", folder, "--target", M4, "--out", tmp_path / name)
        done = bench("run", *arguments, env={"LATTICEBENCH_WORK": str(work)})
        assert done.returncode == 0, done.stderr
        return done.stdout

    right = figures("first")
    for path in (work / "measured").iterdir():
        path.write_bytes(path.read_bytes().replace(b'"samples":[', b'"samples":[1'))
    assert figures("altered") == right
    for path in (path for path in work.rglob("*") if path.is_file()):
        path.write_bytes(b"")
    assert figures("emptied") == right
