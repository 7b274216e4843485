"""The tracker's A64 decoder against Unicorn: no flow of data may be missing from its steps."""

import random
import re

import capstone
import pytest

from meters.arm64_machine import Arm64, AtomicArm64, build_decoder
from meters.effects_rig import MEMORY_BYTES, Kind, check

# From the highest bit down. A dot is any bit, and r stands for the five of a register.
GROUPS = {
    "immediates": ["...100................rr", "...100010.000000000000rr"],
    "bitfields": ["...100110....000...111rr", "...10011..0.....0.....rr"],
    "logic": ["...01010...r......rr", "...01010...r...000rr", "...01010...r000000rr"],
    "addition": ["...01011...r......rr", "...01011..0r000000rr", "...11010000r000000rr"],
    "conditions": ["..111010010r.....0r0....", "..011010100r....0.rr"],
    "other integers": [".0011010110r0.....rr", ".101101011000000000...rr", ".0011011...r.rrr"],
    "branches": [".00101..........................", ".01101.....................r"],
    "jumps": ["01010100...................0....", "110101100..11111000000r00000"],
    "hints": ["1101010100000011001000.....11111", "1101010100000011001100.....11111"],
    "flags": ["1101010100.1101101000010000r"],
    "loads and stores": [
        "..111.0...............rr",
        "..111.00..1r....10rr",
        "..011.00...................r",
    ],
    "pairs": ["..101.0..........rrr"],
    "structures": ["0.00110.1..r......rr", "0.00110.0..00000......rr"],
    "atomics": ["..001000...r.rrr", "..001000...r.11111rr", "..111000..1r....00rr"],
    "floating point": ["00011110..1r......rr", ".0011110..1.....000000rr", "0001111....r.rrr"],
    "other floating point": [
        "00011110..100....10000rr",
        "00011110..1r001000r..000",
        "00011110..1........10000000r",
        ".0011110..0..0........rr",
    ],
    "three vectors": ["0...1110..1r......rr", "0...1110..0r.0...1rr", "0..01110..1r000111rr"],
    "two vectors": ["0...1110..1.000.....10rr", "0...1110.111100.....10rr"],
    "shifts and elements": ["0...11110............1rr", "0...1111...r.....0rr"],
    "vector immediates": ["0..0111100000........1.....r", "0..0111100000111....0111111r"],
    "permutations": [
        "0...1110000.....0....1rr",
        "0..01110..0r0....0rr",
        "0..01110..100000000.10rr",
    ],
    "cryptography": ["11001110...r......rr", "11001110011r1.00..rr", "01011110000r0...00rr"],
    "other cryptography": ["010.1110001010000...10rr", "110011101100000010000.rr"],
}
# Unicorn runs these too, but their extensions are left out: the rest of pointer authentication,
# complex numbers, and more of flags, floating point and ordered accesses.
LEFT_OUT = re.compile(
    r"(pac|aut|xpac)[idg]|(bl?r|ldr)a[ab]|fcmla|fcadd|fml[as]l|fjcvtzs|frint(32|64)|rmif|setf"
    r"|ldapur|stlur|ldlar|stllr|sb$"
)
# Unicorn extends the sign of this one's result, where the architecture has zeros.
MISEMULATED = re.compile(r"fcvtzs h\d+, h\d+, #")
DISASSEMBLER = capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)


@pytest.fixture(scope="module")
def decode(tmp_path_factory):
    return build_decoder(tmp_path_factory.getbasetemp())


def encoding(pattern, chance):
    """Often its registers coincide, or are number 31."""
    few = chance.random() < 0.5
    registers = (f"{chance.choice((0, 30, 31) if few else range(32)):05b}" for _ in pattern)
    pattern = re.sub("r", lambda _: next(registers), pattern)
    assert len(pattern) == 32, pattern
    return int(re.sub(r"\.", lambda _: chance.choice("01"), pattern), 2)


def disassemble(code):
    lines = DISASSEMBLER.disasm_lite(code.to_bytes(4, "little"), 0)
    return "".join(f"{name} {operands}".strip() for _, _, name, operands in lines)


def check_encoding(decode, machines, code, chance):
    """Whether it is known."""
    effects, text = decode(code), disassemble(code)
    machine = machines[code & 0x3F00_0000 == 0x0800_0000 or code & 0x3F20_0C00 == 0x3820_0000]
    try:
        if effects.unknown:
            # Unicorn runs some undefined encodings, and aborts at others.
            if text and not LEFT_OUT.match(text):
                assert not machine.run(code, machine.draw(chance), bytes(MEMORY_BYTES)), "unknown"
        elif not MISEMULATED.match(text):
            assert any(check(machine, code, effects, chance) for _ in range(8)), "does not run"
            timed = any(step.kind == Kind.TIME for step in effects.steps)
            assert timed == bool(re.match("[usf]div|fsqrt", text)), "time"
    except AssertionError as error:
        raise AssertionError(f"{code:08x} {text}: {error}") from error
    return not effects.unknown


@pytest.mark.parametrize("count", [400, pytest.param(3000, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("group", GROUPS)
def test_the_steps_cover_what_unicorn_does(decode, group, count):
    chance, machines = random.Random(group), (Arm64(), AtomicArm64())
    codes = {encoding(chance.choice(GROUPS[group]), chance) for _ in range(count)}
    known = sum(check_encoding(decode, machines, code, chance) for code in sorted(codes))
    assert known > len(codes) / 10


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(0x9A82_0020, id="csel x0, x1, x2, eq"),
        pytest.param(0x4F72_2020, id="smlal2 v0.4s, v1.8h, v2.h[3]"),
        pytest.param(0x0CDF_8BE0, id="ld2 {v0.2s, v1.2s}, [sp], #16"),
        pytest.param(0xF862_6820, id="ldr x0, [x1, x2]"),
    ],
)
def test_a_missing_step_or_source_is_found(decode, code):
    effects, machine = decode(code), Arm64()
    for n, step in enumerate(effects.steps):
        if step.kind == Kind.STACK_SHOWS or (step.kind == Kind.ADDRESS and len(step.sources) == 1):
            continue
        fewer = [step.sources[:i] + step.sources[i + 1 :] for i in range(len(step.sources))]
        for instead in [[], *([step._replace(sources=sources)] for sources in fewer)]:
            wrong = effects._replace(steps=effects.steps[:n] + instead + effects.steps[n + 1 :])
            with pytest.raises(AssertionError):
                check(machine, code, wrong, random.Random(n), rounds=50)
