"""Runs small programs on the simulator, without the protocol."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache

from latticebench.build import elf
from latticebench.build.images import build
from latticebench.build.options import BuildOptions
from support import recipe

TARGET = "atxmega128a1"
STACK_LIMIT = 0x2100

# Before each snippet X, Y and Z point into SRAM, r1 and r16 are 0, r17 is 1, and Z's flag is clear.
FRAME = """
#include <avr/io.h>
    .macro function name
    .type \\name, @function
\\name:
    .endm
    .macro put address, value
    ldi r18, \\value
    sts \\address, r18
    .endm
    function start
    {before}
    .irp name, {names}
    ldi r30, lo8(pm(\\name))
    ldi r31, hi8(pm(\\name))
    call trampoline
    .endr
    clr r24
    clr r25
    cli
1:  rjmp 1b
    .size start, . - start
    function trampoline
    ldi r26, 0x80
    ldi r27, 0x20
    movw r28, r26
    clr r1
    ldi r16, 0
    ldi r17, 1
    clz
    .global lb_region_begin, lb_region_end
lb_region_begin:
    icall
lb_region_end:
    ret
    .size trampoline, . - trampoline
"""
# A snippet's own `ret`, and the `movw` that sets Z.
FRAME_CYCLES = 5 + 1


@cache
def simulator():
    """The one that the harness builds."""
    return build(recipe(TARGET, "FrodoKEM-640-AES", "avr-stream"), BuildOptions()).meter


@dataclass
class Outcome:
    status: int
    output: bytes
    messages: str
    reports: list[dict]
    functions: list[str]


def compile_program(folder, *arguments):
    image = folder / "image.elf"
    subprocess.run(["avr-gcc", f"-mmcu={TARGET}", *arguments, "-o", image], check=True)
    subprocess.run(["avr-objcopy", "-Obinary", image, folder / "image.bin"], check=True)


def simulate(folder, *, stdin=b"", metered=True, options="seconds=60"):
    """Runs what `compile_program` made. Functions whose names start with `free` are uncounted."""
    symbols = elf.symbols(folder / "image.elf")
    command = [simulator(), "image.bin"]
    (folder / "report").write_text("")
    if metered:
        lines = (
            f"{f.start:x} {f.end:x} {f.name.startswith('free'):d}\n" for f in symbols.functions
        )
        (folder / "symbols").write_text("".join(lines))
        begin, end = (symbols.addresses[f"lb_region_{label}"] for label in ("begin", "end"))
        places = f"begin={begin:x},end={end:x},stack={0x800000 + STACK_LIMIT:x}"
        if "lb_touch" in symbols.addresses:
            places += f",touch={symbols.addresses['lb_touch']:x}"
        command.append(f"symbols=symbols,report=report,{places},{options}")
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, timeout=120)
    reports = [json.loads(line) for line in (folder / "report").read_text().splitlines()]
    names = [function.name for function in symbols.functions]
    return Outcome(done.returncode, done.stdout, done.stderr.decode(), reports, names)


def run_snippets(folder, *snippets, helpers=(), before="", **how):
    """Runs each piece of assembly as one region; `;` separates its lines. `helpers` are more
    functions, as pairs of a name and a body. `before` runs first, outside any region."""
    names = [f"snippet{i}" for i in range(len(snippets))]
    bodies = [f"movw r30, r26; {snippet}; ret" for snippet in snippets]
    text = FRAME.format(names=", ".join(names), before=before.replace(";", "\n"))
    for name, body in [*zip(names, bodies, strict=True), *helpers]:
        text += f"function {name}; {body}; .size {name}, . - {name}\n".replace(";", "\n")
    (folder / "snippets.S").write_text(text)
    compile_program(folder, "-nostdlib", folder / "snippets.S")
    return simulate(folder, **how)


C_PROLOGUE = """
#include <avr/io.h>
#include <stdlib.h>
#include <util/delay_basic.h>

#define wait(cycles) __builtin_avr_delay_cycles(cycles)

static void put(uint8_t byte) {
    PORTC.DIRSET = PIN3_bm;
    USARTC0.CTRLB = USART_RXEN_bm | USART_TXEN_bm;
    loop_until_bit_is_set(USARTC0.STATUS, USART_DREIF_bp);
    USARTC0.DATA = byte;
}

static void put16(uint16_t word) {
    put(word & 255);
    put(word >> 8);
}

static uint8_t get(void) {
    USARTC0.CTRLB = USART_RXEN_bm | USART_TXEN_bm;
    loop_until_bit_is_set(USARTC0.STATUS, USART_RXCIF_bp);
    return USARTC0.DATA;
}

#define times(count) for (uint8_t i = 0; i < (count); i++)
"""


def run_c(folder, body, stdin=b""):
    """Runs the body of a `main`, with no options."""
    (folder / "main.c").write_text(f"{C_PROLOGUE}\nint main(void) {{ {body}; return 0; }}")
    compile_program(folder, "-std=gnu99", "-Os", folder / "main.c")
    return simulate(folder, stdin=stdin, metered=False)
