"""Every section counts as the RAM or flash that it takes, or is refused; and so is every heap."""

from dataclasses import replace

import pytest

from latticebench.build import elf
from latticebench.build.images import build
from latticebench.build.options import BuildOptions
from latticebench.errors import CellError
from support import PROCESSORS, TOY, case, external, measured, toy_kem

M4, AVR, ARM64 = PROCESSORS


def variable(section, kind="volatile", name="v", value=""):
    return f'__attribute__((section("{section}"))) {kind} uint8_t {name}[1000]{value};\n'


def function(section):
    return f'__attribute__((section("{section}"), noinline)) void f(void) {{ __asm__("nop"); }}'


def toy(target, folder, top, use):
    (cell,) = external(target, toy_kem(folder / "toy" / "mine", top=top, encaps=use))
    return cell


def size(cell):
    return build(cell, BuildOptions()).sizes[-1]


def growth(cell):
    """In flash and in static RAM, beside the plain toy, in thousands of bytes."""
    mine, plain = size(cell), size(external(cell.target.name, TOY)[0])
    return tuple(round((a - b) / 1000) for a, b in zip(mine[1:], plain[1:], strict=True))


WRITE = "v[pk[0]] = 1;"
READ = "ss[0] ^= v[pk[0]];"
ALIGNED_AFTER_DATA = "__attribute__((aligned(2048))) uint8_t v[256]; int d = 1;"
POINTERS = "static const char *const v[125] = {" + '"a", "b", ' * 62 + "};"


@pytest.mark.parametrize(
    ("target", "top", "use", "flash", "ram"),
    [
        case(M4, variable(".noinit"), WRITE, 0, 1),
        case(M4, variable(".uninit.keys"), WRITE, 0, 1),
        case(M4, variable(".ccmram"), WRITE, 1, 1),
        case(
            M4,
            variable(".ccmram", "const", value=" = {1}"),
            READ.replace("v[", "((volatile char *)v)["),
            1,
            1,
        ),
        case(M4, variable(".sram2_bss"), WRITE, 0, 1),
        # On this board .data starts on such a boundary, so nearly 2,048 bytes of padding follow it.
        case("stm32l4r5", ALIGNED_AFTER_DATA, WRITE + "d++;", 0, 2),
        case(AVR, variable(".noinit"), WRITE, 0, 1),
        case(AVR, "const __flash uint8_t v[1000] = {1};", READ, 1, 0),
        case(ARM64, variable(".noinit"), WRITE, 0, 1),
        case(ARM64, variable("mine"), WRITE, 1, 1),
        case(ARM64, "__thread uint8_t v[1000];", WRITE, 0, 1),
        case(ARM64, POINTERS, "ss[0] ^= *v[pk[0] % 124];", 1, 0),
    ],
)
def test_a_section_counts_as_what_it_takes(target, top, use, flash, ram, tmp_path):
    assert growth(toy(target, tmp_path, top, use)) == (flash, ram)


@pytest.mark.parametrize("flags", [case("", quick=True), case("-flto")])
def test_sections_under_any_name_work_on_the_cortex_m4(flags, tmp_path):
    top = variable(".noinit", name="n") + variable(".ccmram", name="c") + function(".crypto")
    top += variable("mine", name="m", value=" = {5}")
    top += variable(".tables", "const", "t", " = {7}")
    use = "f(); n[999] = c[999] = 1; if (m[0] != 5 || *(volatile const char *)t != 7) return 1;"
    cell, options = toy(M4, tmp_path, top, use), BuildOptions.parse(flags=flags)
    result = measured(cell, options=options)
    assert result.status == "ok", result.problem
    assert result.figure("all", "static_ram_bytes").value == 3000
    assert result.hashing
    # The image has them too, beside what the harness takes for the plain toy.
    images = [build(each, options) for each in (cell, *external(M4, TOY))]
    mine, plain = (elf.sizes(image.elf) for image in images)
    assert mine.ram - plain.ram == pytest.approx(3000, abs=8)
    alone = images[0].sizes[-1].flash_bytes - images[1].sizes[-1].flash_bytes
    assert mine.flash - plain.flash == pytest.approx(alone, abs=64)


CONSTRUCTOR = "int v; __attribute__((constructor)) static void f(void) { v = 1; }"
FLAGLESS = r'__asm__(".pushsection .mine\n.global f\nf: nop\n.popsection"); void f(void);'
NO_FLAGS = FLAGLESS.replace("void f(void)", "extern const uint8_t f[]")


@pytest.mark.parametrize(
    ("target", "top", "use", "words"),
    [
        case(M4, function(".ramfunc"), "f();", "`.ramfunc` has code that would run", quick=True),
        case(M4, function(".RamFunc"), "f();", "`.RamFunc` has code that would run"),
        case(M4, function(".data.f"), "f();", "`.data.f` has code that would run"),
        case(ARM64, function(".data.f"), "f();", "`.data.f` has code that would run"),
        case(AVR, function(".ramfunc"), "f();", "`.ramfunc` has no place"),
        case(M4, CONSTRUCTOR, "ss[0] ^= v;", "`.init_array` has a constructor", quick=True),
        case(ARM64, CONSTRUCTOR, "ss[0] ^= v;", "`.init_array` has a constructor"),
        case(AVR, CONSTRUCTOR, "ss[0] ^= v;", "`.ctors` has a constructor"),
        case(M4, NO_FLAGS, "ss[0] ^= f[0];", "`.mine` has no flags", quick=True),
        case(ARM64, FLAGLESS, "f();", "`.mine` has no flags"),
        case(AVR, FLAGLESS, "f();", "`.mine` has no flags"),
        case(M4, "__thread uint8_t v[256];", WRITE, "`.tbss.v` has thread-local"),
        case(AVR, variable(".ccmram"), WRITE, "`.ccmram` has no place"),
        case(AVR, variable(".eeprom"), READ, "`.eeprom` is stored outside"),
    ],
)
def test_what_cannot_be_measured_is_refused_by_name(target, top, use, words, tmp_path):
    with pytest.raises(CellError) as refusal:
        size(toy(target, tmp_path, top, use))
    assert refusal.value.kind == "section"
    assert words in refusal.value.message


def test_a_section_that_a_users_linker_script_lacks_is_refused(tmp_path):
    cell = toy(M4, tmp_path, variable("mine"), WRITE)
    script = tmp_path / "mine.ld"
    sections = (cell.target.folders[0] / "cortex-m.ld").read_text()
    whole = cell.target.linker_script.read_text().replace("INCLUDE cortex-m.ld", sections)
    lines = whole.splitlines()
    script.write_text("\n".join(line for line in lines if "& SHF_WRITE" not in line))
    board = cell.target.model_copy(update={"linker_script": script})
    with pytest.raises(CellError, match="`mine` has no place in the board's linker script"):
        size(replace(cell, target=board))


@pytest.mark.parametrize(
    ("target", "name", "use"),
    [
        case(M4, "strdup", "ss[0] ^= *strdup((char *)pk);", quick=True),
        case(M4, "memalign", "ss[0] ^= (uintptr_t)memalign(8, 9);"),
        case(M4, "strtod", "ss[0] ^= (int)strtod((char *)pk, NULL);"),
        case(AVR, "calloc", "ss[0] ^= (uintptr_t)calloc(8, 9);"),
        case(AVR, "__heap_start", "extern char __heap_start[]; __heap_start[9] = 1;"),
        case(ARM64, "valloc", "ss[0] ^= (uintptr_t)valloc(9);", quick=True),
        case(ARM64, "asprintf", 'char *p; asprintf(&p, "%d", *pk);'),
        case(ARM64, "mmap", "ss[0] ^= (uintptr_t)mmap(0, 9, 3, 34, -1, 0);"),
        case(ARM64, "brk", "brk(ss);"),
        case(ARM64, "qsort", "qsort(ss, 9, 1, (void *)strcmp);"),
        case("native", "strdup", "ss[0] ^= *strdup((char *)pk);"),
    ],
)
def test_a_heap_is_refused_by_the_name_that_leads_to_it(target, name, use, tmp_path):
    top = "void *memalign(size_t, size_t), *mmap(void *, size_t, int, int, int, long);"
    with pytest.raises(CellError) as refusal:
        size(toy(target, tmp_path, top, use))
    assert refusal.value.kind == "heap use"
    assert f"it uses {name}, and" in refusal.value.message


@pytest.mark.parametrize("target", [case(target) for target in PROCESSORS])
def test_link_time_optimisation_hides_no_heap(target, tmp_path):
    cell = toy(target, tmp_path, "", "void *volatile p = malloc(9); (void)p;")
    with pytest.raises(CellError, match="malloc") as refusal:
        build(cell, BuildOptions.parse(flags="-flto"))
    assert refusal.value.kind == "heap use"


POOL = """
#include <assert.h>
#include <stdio.h>
static uint8_t pool[1000];
__attribute__((noinline)) void *malloc(size_t n) { __asm__ volatile(""); return pool + n; }
void *never_called(void) { return calloc(1, 1); }
"""


@pytest.mark.parametrize("target", [case(M4, quick=True), case(AVR), case(ARM64)])
def test_a_static_pool_and_messages_that_never_print_are_no_heap(target, tmp_path):
    use = 'uint8_t *volatile p = malloc(*pk); *p = 1; assert(*p); if (!*p) printf("%d", *pk);'
    result = measured(toy(target, tmp_path, POOL, use))
    assert result.status == "ok", result.problem
    assert 1000 <= result.figure("all", "static_ram_bytes").value < 1100


@pytest.mark.parametrize("target", [case(M4), case(AVR), case(ARM64)])
def test_printing_fails_the_cell(target, tmp_path):
    problem = measured(toy(target, tmp_path, "#include <stdio.h>", 'puts("here");')).problem
    assert (problem.kind, problem.operation) == ("printing", "encaps")
    assert problem.function == "crypto_kem_enc"


@pytest.mark.parametrize("target", [case("stm32l4r5", quick=True), case("cortex-m0plus")])
def test_library_code_with_unwinding_tables_links(target, tmp_path):
    """newlib's `setjmp` has an `.ARM.extab`, on which binutils 2.44 can abort."""
    use = "jmp_buf place; if (!setjmp(place)) longjmp(place, 1);"
    cell = toy(target, tmp_path, "#include <setjmp.h>", use)
    assert size(cell).flash_bytes > size(external(target, TOY)[0]).flash_bytes
