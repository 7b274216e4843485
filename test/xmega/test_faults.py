"""How programs end: each fault by its name, and never as a success."""

import subprocess

import pytest

from xmega.rig import STACK_LIMIT, run_c, run_snippets, simulator


def set_sp(value, order=("SPL", "SPH")):
    halves = {"SPL": value & 255, "SPH": value >> 8}
    return "; ".join(f"put {half}, {halves[half]}" for half in order)


@pytest.mark.parametrize(
    ("snippet", "kind", "words"),
    [
        ("jmp 0x10000", "wild jump", "0x10000, outside the program"),
        ("clr r30; clr r31; icall", "wild jump", "the reset vector"),
        ("push r17; push r17; push r17", "wild jump", "0x20202"),
        ("rjmp 1f; ret; 1: cpse r1, r1", "wild jump", "off the end"),
        (".word 0xFFFF", "illegal instruction", "0xffff"),
        (".word 0x9204", "illegal instruction", "0x9204"),  # xch, which later XMEGAs have
        (".word 0x91AD", "illegal instruction", "0x91ad"),  # ld r26, X+
        ("sleep", "unsupported", "0x9588"),
        ("put PMIC_CTRL, 1", "unsupported", "0x00a2"),
        ("lds r2, 0x4000", "bad access", "load from 0x4000"),
        ("sts 0x1FFF, r2", "bad access", "store to 0x1fff"),
        ("put RAMPZ, 1; ld r2, X; ld r2, Z", "bad access", "load from 0x12080"),
        ("put RAMPZ, 2; elpm", "bad access", "past the end of flash"),
        ("1: pop r2; rjmp 1b", "bad access", "left SRAM"),
        ("1: rcall 1b", "stack overflow", "past its limit"),
        (f"{set_sp(STACK_LIMIT)}; push r2; push r2", "stack overflow", "grew 1 bytes"),
        (set_sp(STACK_LIMIT - 101), "stack overflow", "grew 100 bytes"),
        ("1: rjmp 1b", "hang", "jumps to itself"),
        ("1: nop; rjmp 1b", "hang", "still running"),
        ("clr r24; clr r25; cli; 1: rjmp 1b", "exit", "status 0"),
        ("put CLK_CTRL, 0", "clock misuse", "0xD8"),
        ("put CCP, 0xD8; nop; nop; nop; put CLK_CTRL, 0", "clock misuse", "0xD8"),
        ("put OSC_CTRL, 3; put CCP, 0xD8; put CLK_CTRL, 1", "clock misuse", "before it was ready"),
        ("put USARTC0_CTRLB, 8; put USARTC0_DATA, 1", "USART misuse", "PC3"),
        ("lds r2, USARTC0_DATA", "USART misuse", "before a byte had arrived"),
    ],
)
def test_fault(tmp_path, snippet, kind, words):
    outcome = run_snippets(tmp_path, snippet, options="seconds=0.05")
    (report,) = outcome.reports
    assert outcome.status != 0
    assert report["fault"] == kind
    assert words in report["message"]


@pytest.mark.parametrize("order", [("SPL", "SPH"), ("SPH", "SPL")])
def test_half_a_stack_pointer_is_no_overflow(tmp_path, order):
    moves = [set_sp(STACK_LIMIT + offset, order) for offset in (0, -1, 0, 0x100, -1)]
    restore = "out 0x3D, r2; out 0x3E, r3"
    snippet = "; ".join(["in r2, 0x3D; in r3, 0x3E", *moves, restore])
    assert run_snippets(tmp_path, snippet).status == 0


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("return 0", 0),
        ("return 3", 3),
        ("exit(256)", 124),
        ("return -1", 124),
        ("abort()", 1),
        ("for (;;) {}", 125),
        ("((void (*)(void))0x8000)()", 125),
    ],
)
def test_without_options_the_status_is_the_programs(tmp_path, body, status):
    outcome = run_c(tmp_path, f"put('x'); {body}")
    assert (outcome.status, outcome.output) == (status, b"x")
    assert bool(outcome.messages) == (status == 125)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot read"),
        (b"", "not a flash"),
        (bytes(2**18), "not a flash"),
        (b"\x7fELF", "ELF"),
    ],
    ids=["missing", "empty", "large", "ELF"],
)
def test_a_wrong_image_is_refused(tmp_path, content, words):
    if content is not None:
        (tmp_path / "image").write_bytes(content)
    done = subprocess.run([simulator(), tmp_path / "image"], capture_output=True, text=True)
    assert done.returncode == 2
    assert words in done.stderr
