"""Faults of memory use on each processor, with their functions and lines; and right code."""

import re
import shutil
from pathlib import Path

import pytest

from latticebench.build.options import BuildOptions
from latticebench.device.labels import Labels
from latticebench.errors import CellError
from latticebench.measure.memory.faults import Examination
from latticebench.measure.settings import Settings
from latticebench.measure.tracked import tracking
from latticebench.paths import WORK
from memory.toy import result_with
from support import PROCESSORS, case, external, measured, running, toy_kem

HERE = Path(__file__).parent
KEPT = {"stm32f407": "r4", "atxmega128a1": "r16", "arm64": "x19"}


def numbers():
    """The enumerations of faulty.h."""
    found = {}
    for first, start, rest in re.findall(r"enum \{ (\w+) = (\d+), (.*) \}", source("faulty.h")):
        found |= {name: n for n, name in enumerate([first, *rest.split(", ")], int(start))}
    return found


def source(name):
    return (HERE / name).read_text()


def planted(mark, target=None):
    """FILE:LINE. In the assembly, each processor has its own."""
    name = "faulty.S" if target else "faulty.h"
    lines = [
        n for n, text in enumerate(source(name).splitlines(), 1) if f"planted: {mark} " in text
    ]
    index = ["arm64", "stm32f407", "atxmega128a1"].index(target) if target else 0
    return f"{name}:{lines[index]}"


def faulty(folder, target, fault):
    """The toy KEM, whose decapsulation has the fault that this C expression chooses."""
    top = f'#define KEPT "{KEPT[target]}"\n#include "faulty.h"'
    toy_kem(folder, top=top, decaps=f"plant({fault}, ss, ct);")
    shutil.copy(HERE / "faulty.h", folder)
    shutil.copy(HERE / "faulty.S", folder)
    return folder


@pytest.fixture(scope="module", params=PROCESSORS)
def target(request):
    return request.param


@pytest.fixture(scope="module")
def examine(target, worker_id):
    """Runs a decapsulation with the named fault, and gives the first that is found."""
    folder = faulty(
        WORK / "fixtures" / f"memory {worker_id} {target}" / "toy" / "any", target, "ct[0]"
    )
    (cell,) = external(target, folder)
    with running(cell) as device:
        image, sizes = device.image, {b.name: b.size for b in device.operations["decaps"]}

    def first_fault(name):
        labels = Labels()
        inputs = {"sk": bytes(sizes["sk"]), "ct": bytes([numbers().get(name, 0)]) * sizes["ct"]}
        with tracking(cell.target, image, Settings().access, labels) as device:
            try:
                device.run("decaps", inputs)
            except CellError as error:
                assert (name, error.kind) == ("OVERRUN", "buffer overrun")
            seen = Examination(cell, device, "decaps", labels)
        return next(iter([*seen.on_the_way(), *seen.in_outputs()]), None), seen

    return first_fault


@pytest.mark.parametrize(
    ("name", "kind", "words", "mark"),
    [
        ("OVERREAD", "buffer overread", "read `ct[32]`", "overread"),
        ("UNDERREAD", "buffer overread", "read `ct[-1]`", "underread"),
        ("COPY_PAST", "buffer overread", "memcpy", "copy"),
        ("OVERRUN", "buffer overrun", "wrote `ss[32]`", "overrun"),
        ("INPUT", "write to an input", "wrote the input `ct[0]`", "input"),
        ("UNWRITTEN", "unwritten memory", "`ss[1]` depends on unwritten memory", "leftover"),
        ("STALE", "unwritten memory", "`ss[1]` depends on what an earlier call left", "leftover"),
        ("BRANCH", "unwritten memory", "a branch in plant at", "branch"),
        ("LOST", "calling convention", "clobber, called by keep_over_a_call", "use"),
    ],
)
def test_a_fault_is_found_at_its_line(examine, name, kind, words, mark):
    fault, _ = examine(name)
    assert (fault.kind, fault.operation) == (kind, "decaps")
    assert words in fault.message
    assert planted(mark) in fault.message


def test_live_data_below_the_stack_pointer(examine, target):
    fault, _ = examine("BELOW")
    assert (fault.kind, fault.function) == ("below the stack pointer", "below")
    assert planted("below", target) in fault.message


def test_only_arm64_demands_an_aligned_stack(examine, target):
    fault, _ = examine("MISALIGNED")
    if target == "arm64":
        assert (fault.kind, fault.function) == ("misaligned stack", "misaligned")
        assert planted("misaligned", target) in fault.message
    else:
        assert fault is None


@pytest.mark.parametrize("name", ["NONE", "PADDING", "HARMLESS", "PRIVATE"])
def test_right_code_has_no_fault(examine, target, name):
    fault, seen = examine(name)
    assert fault is None
    assert seen.clobbers() == (
        {"clobber": [KEPT[target]]} if name in ("HARMLESS", "PRIVATE") else {}
    )


ONE_QUICK = [case(target, quick=target == "stm32f407") for target in PROCESSORS]


@pytest.mark.parametrize("target", ONE_QUICK)
@pytest.mark.parametrize(
    ("name", "kind"), [("UNWRITTEN", "unwritten memory"), ("OVERRUN", "buffer overrun")]
)
def test_a_cell_fails_with_the_line(tmp_path, target, name, kind):
    """The unwritten bytes cancel under any paint, and a guard alone cannot give a line."""
    (cell,) = external(target, faulty(tmp_path / "toy" / "faulty", target, name))
    result = measured(cell)
    assert (result.status, result.problem.kind, result.figures) == ("failed", kind, [])
    assert "faulty.h:" in result.problem.message


@pytest.mark.parametrize("target", ONE_QUICK)
def test_a_harmless_clobber_is_recorded_by_name(tmp_path, target):
    (cell,) = external(target, faulty(tmp_path / "toy" / "faulty", target, "HARMLESS"))
    result = measured(cell)
    assert "memory use" in result.checks
    assert any(f"clobber ({KEPT[target]})" in remark for remark in result.remarks)


@pytest.mark.parametrize("target", ONE_QUICK)
def test_an_operation_that_needs_an_earlier_one(tmp_path, target):
    hooks = {"top": "static volatile uint8_t ready;", "keygen": "ready = 1;"}
    problem = result_with(tmp_path, target, **hooks, decaps="ss[0] ^= 1 ^ ready;").problem
    assert (problem.kind, problem.operation) == ("order of operations", "decaps")
    assert re.search(r"read in crypto_kem_dec at kem\.c:\d+", problem.message)


@pytest.mark.parametrize("target", ONE_QUICK)
def test_set_up_at_the_first_call_of_any_operation_is_right(tmp_path, target):
    top = "static uint8_t ready, pool; static void start(void) {"
    top += "if (!ready) { randombytes(&pool, 1); ready = 1; } }"
    hooks = {"top": top, "keygen": "start();", "encaps": "start();"}
    assert result_with(tmp_path, target, **hooks).problem is None


@pytest.mark.parametrize(
    ("use", "kind"),
    [("ct[TOY_BYTES] ^= pool;", None), ("ct[0] ^= 1 ^ pool;", "order of operations")],
)
def test_a_random_pool_may_change_an_output_but_not_break_it(tmp_path, use, kind):
    hooks = {"top": "static uint8_t pool;", "keygen": "pool = 1;"}
    problem = result_with(
        tmp_path, "stm32f407", **hooks, encaps=f"{use} toy_secret(ss, message, ct);"
    ).problem
    assert (problem and problem.kind) == kind


def test_an_output_that_is_partly_unwritten(tmp_path):
    folder = toy_kem(tmp_path / "toy" / "short")
    header = folder / "api.h"
    header.write_text(header.read_text().replace("SECRETKEYBYTES TOY_BYTES", "SECRETKEYBYTES 17"))
    problem = measured(external("stm32f407", folder)[0]).problem
    assert (problem.kind, problem.operation) == ("unwritten output", "keygen")
    assert problem.function == "crypto_kem_keypair"
    assert re.search(
        r"without writing `sk\[16\]` in crypto_kem_keypair at kem\.c:\d+", problem.message
    )


@pytest.mark.parametrize(
    ("flags", "is_named"), [("", True), ("-march=armv8.2-a+crypto+sha3", False)]
)
def test_instructions_beyond_the_flags_are_recorded(tmp_path, flags, is_named):
    hook = '__asm__ volatile(".inst 0xce010800" : : : "v0"); /* EOR3 */'
    (cell,) = external("arm64", toy_kem(tmp_path / "toy" / "wide", encaps=hook))
    result = measured(cell, options=BuildOptions.parse("3", flags))
    remark = "crypto_kem_enc needs the extension sha3, which its flags do not name."
    assert (result.status, remark in result.remarks) == ("ok", is_named)


def with_half_defined(folder, *computations):
    """The result of a KEM that branches on r2 after each computation, in which r2's upper half and
    nothing else is undefined. gcc spills a halfword with strh and reloads it with ldr."""
    spill = "sub sp, #1024; strh %0, [sp]; ldr r2, [sp]; add sp, #1024"
    lines = "".join(f"{spill}; {each}; cbz r2, 1f; nop; 1:;" for each in computations)
    code = f'__asm__ volatile("{lines}" : : "r"((unsigned)ss[0]) : "r2", "memory", "cc");'
    (cell,) = external("stm32f407", toy_kem(folder / "toy" / "half", decaps=code))
    return measured(cell, Settings(samples=2))


def test_a_low_half_is_defined_if_the_upper_half_cannot_reach_it(tmp_path):
    """As in the official FrodoKEM, and in HAWK."""
    computations = [
        *("sub r2, %0, r2", "mul r2, r2, %0", "lsl r2, r2, #3", "add r2, %0, r2, lsl #3"),
        *("add r2, r2, %0, lsr #3", "eor r2, r2, %0, lsr #3", "bic r2, %0, r2, lsl #3"),
        *("uxtab r2, r2, %0", "sxtah r2, r2, %0", "uxtab r2, %0, r2, ror #8"),
    ]
    computations = [f"{each}; uxth r2, r2" for each in computations]
    # As in MiRitH, which sets one half of a byte and then the other.
    computations += [
        "lsr r2, r2, #16; bfi r2, %0, #4, #4; and r2, r2, #0xf0; orr r2, r2, %0; uxtb r2, r2",
        "lsr r2, r2, #12; and r2, r2, #15",
    ]
    result = with_half_defined(tmp_path, *computations)
    assert result.status == "ok", result.problem


@pytest.mark.parametrize(
    "computation",
    [
        case("sub r2, %0, r2"),
        case("sub r2, %0, r2, lsr #9; uxtb r2, r2", quick=True),
        case("eor r2, %0, r2, lsr #9; uxtb r2, r2", quick=True),
        case("eor r2, %0, r2, ror #9; uxtb r2, r2"),
        case("eor r2, r2, %0, lsr #3; lsr r2, r2, #16"),
        case("lsl r2, r2, #3; lsr r2, r2, #24"),
        case("lsr r2, r2, #12; and r2, r2, #31", quick=True),
        case("lsr r2, r2, #16; bfi r2, %0, #4, #3; and r2, r2, #0xf0"),
        case("lsr r2, r2, #16; and r2, r2, #1; add r2, r2, %0; and r2, r2, #0x80"),
        case("asr r2, r2, #20; lsr r2, r2, #28"),
        case("uxtab r2, %0, r2, ror #16; uxtb r2, r2"),
    ],
)
def test_but_not_what_it_can_reach(tmp_path, computation):
    assert with_half_defined(tmp_path, computation).problem.kind == "unwritten memory"


@pytest.mark.parametrize(
    ("buffer", "mask", "fails"),
    [("ss", "~0u", False), case("ss", "0", True, quick=True), case("unwritten", "~0u", True)],
)
def test_a_branch_on_an_outputs_old_contents_fails_only_if_they_matter(
    tmp_path, buffer, mask, fails
):
    """SPHINCS+'s key generation masks them. Unwritten stack gets no such benefit of the doubt."""
    folder = toy_kem(tmp_path / "toy" / "early")
    early = f"""uint8_t unwritten[64]; volatile unsigned mask = {mask}, taken = 0;
        if ((((volatile uint8_t *){buffer})[9] | mask) == 0) taken = taken + 1;
        toy_mask(message, ct, pk);"""
    source = folder / "kem.c"
    source.write_text(source.read_text().replace("toy_mask(message, ct, pk);", early))
    result = measured(external("stm32f407", folder)[0], Settings(samples=2))
    assert (result.problem and result.problem.kind) == ("unwritten memory" if fails else None)
    assert fails or any("reads an output buffer before" in each for each in result.remarks)


NOINIT = '__attribute__((section(".noinit"))) volatile uint8_t scratch[2];'


@pytest.mark.parametrize(
    ("target", "index", "kind"),
    [
        case("stm32f407", 0, None, quick=True),
        case("stm32f407", 1, "unwritten memory", quick=True),
        case("atxmega128a1", 0, None),
        case("atxmega128a1", 1, "unwritten memory"),
        case("arm64", 1, None),
    ],
)
def test_noinit_holds_anything_after_a_reset_but_under_linux(tmp_path, target, index, kind):
    use = f"scratch[0] = 0; ss[0] ^= scratch[{index}] == 0x77;"
    problem = result_with(tmp_path, target, top=NOINIT, decaps=use).problem
    assert (problem and problem.kind) == kind


LOCAL_ROUTINE = r"""
void keeps(void);
__asm__(".pushsection .text; .global keeps; .thumb_func; keeps: push {r4, lr}; bl 1f;"
        "pop {r4, pc}; 1: movs r4, #1; bx lr; .popsection");
"""


def test_a_function_is_not_blamed_for_its_local_routine(tmp_path):
    """pqm4's Keccak has such routines."""
    result = result_with(tmp_path, "stm32f407", top=LOCAL_ROUTINE, decaps="keeps();")
    assert any(each.endswith("by a local routine in keeps (r4).") for each in result.remarks)
