"""Thumb's steps claim no more than they must. An emulator can only show that they claim enough."""

import pytest

from meters.effects_rig import ARRAY_BYTES, Claims, Kind
from meters.thumb_machine import STACK, encoding, text, thumb_decoder

# The bytes of r0, r1 and r2 are a to d, e to h, and i to l. C is the carry, and M is memory.
NAMES = dict(enumerate("abcdefghijkl")) | {STACK.stop: "C"}


@pytest.fixture(scope="module")
def decode(tmp_path_factory):
    return thumb_decoder(tmp_path_factory.getbasetemp())


def spelled(byte):
    """= marks an exact copy, and 0 a constant."""
    if isinstance(byte, int):
        return "=" + spelled([byte])
    return "".join("M" if n >= ARRAY_BYTES else NAMES[n] for n in sorted(byte)) or "0"


@pytest.mark.parametrize(
    ("halves", "source", "r0", "steps"),
    [
        ("4608", "mov r0, r1", "=e =f =g =h", 1),
        ("f101 0000", "add.w r0, r1, #0", "=e =f =g =h", 1),
        ("b288", "uxth r0, r1", "=e =f 0 0", 1),
        ("b248", "sxtb r0, r1", "=e e e e", 2),
        ("fa3f f091", "uxtb16 r0, r1, ror #8", "=f 0 =h 0", 2),
        ("f2c0 0001", "movt r0, #1", "=a =b 0 0", 1),
        ("ba00", "rev r0, r0", "=d =c =b =a", 6),
        ("eac1 4002", "pkhbt r0, r1, r2, lsl #0x10", "=e =f =i =j", 2),
        ("eac1 4020", "pkhtb r0, r1, r0, asr #0x10", "=c =d =g =h", 2),
        ("ea4f 2000", "lsl.w r0, r0, #8", "0 =a =b =c", 2),
        ("ea4f 4051", "lsr.w r0, r1, #0x11", "gh gh 0 0", 1),
        ("ea4f 70e1", "asr.w r0, r1, #0x1f", "h h h h", 1),
        ("f3c1 2007", "ubfx r0, r1, #8, #8", "=f 0 0 0", 1),
        ("f3c1 00c8", "ubfx r0, r1, #3, #9", "ef ef 0 0", 1),
        ("f361 401f", "bfi r0, r1, #0x10, #0x10", "=a =b =e =f", 1),
        ("f36f 000b", "bfc r0, #0, #0xc", "0 b =c =d", 2),
        ("f001 00ff", "and r0, r1, #0xff", "=e 0 0 0", 1),
        ("f001 000f", "and r0, r1, #0xf", "e 0 0 0", 1),
        ("ea81 0002", "eor.w r0, r1, r2", "ei fj gk hl", 1),
        ("ea41 4002", "orr.w r0, r1, r2, lsl #16", "=e =f gi hj", 2),
        ("ea81 3072", "eor.w r0, r1, r2, ror #13", " ".join(["efghijkl"] * 4), 1),
        ("ea81 0001", "eor.w r0, r1, r1", "0 0 0 0", 1),
        ("eba1 0001", "sub.w r0, r1, r1", "0 0 0 0", 1),
        ("eb60 0000", "sbc.w r0, r0, r0", "C C C C", 1),
        ("fb11 f012", "smulbt r0, r1, r2", "efkl efkl efkl efkl", 1),
        ("fa91 f042", "uadd16 r0, r1, r2", "efij efij ghkl ghkl", 2),
        ("8808", "ldrh r0, [r1]", "=M =M 0 0", 2),
        ("e9d2 0100", "ldrd r0, r1, [r2]", "=M =M =M =M", 2),
        (
            "e891 5fff",
            "ldm.w r1, {r0, r1, r2, r3, r4, r5, r6, r7, r8, sb, sl, fp, ip, lr}",
            "=M =M =M =M",
            2,
        ),
        ("a001", "adr r0, #4", "0 0 0 0", 1),
        ("beab", "bkpt #0xab", "0 0 0 0", 1),
    ],
)
def test_bytes_of_a_result(decode, halves, source, r0, steps):
    assert text(encoding(halves)) == source
    effects = decode(encoding(halves))
    claims = Claims(effects.steps, STACK)
    assert " ".join(spelled(claims.read(at)) for at in decode.result) == r0
    assert len(effects.steps) == steps


@pytest.mark.parametrize(
    ("halves", "source", "kinds"),
    [
        ("b082", "sub sp, #8", "STACK_MOVES"),
        ("46bd", "mov sp, r7", "MOVE STACK_SET"),
        ("ebad 0d03", "sub.w sp, sp, r3", "MIX STACK_SET"),
        ("b510", "push {r4, lr}", "STACK_MOVES ADDRESS STACK_SHOWS STORE STORE"),
        ("bd10", "pop {r4, pc}", "ADDRESS STACK_SHOWS LOAD LOAD STACK_MOVES BRANCH"),
        ("f84d 0d04", "str r0, [sp, #-0x4]!", "STACK_MOVES ADDRESS STACK_SHOWS STORE"),
        ("f85d 0b04", "ldr r0, [sp], #4", "ADDRESS STACK_SHOWS LOAD STACK_MOVES"),
        ("47f0", "blx lr", "BRANCH MIX"),
    ],
)
def test_order_of_steps(decode, halves, source, kinds):
    assert text(encoding(halves)) == source
    assert " ".join(step.kind.name for step in decode(encoding(halves)).steps) == kinds


@pytest.mark.parametrize("halves", ["4288", "1a40", "ebb0 0001"])
def test_the_flags_of_a_subtraction_name_its_registers(decode, halves):
    flags = decode(encoding(halves)).steps[0]
    assert flags[:3] == (Kind.MIX, decode.flags, (range(4), range(4, 8)))


def test_the_calling_convention(decode):
    names = [*(f"r{n}" for n in range(4, 12)), *(f"s{n}" for n in range(16, 32))]
    assert list(decode.preserved) == names
    for code, name in (("2400", "r4"), ("4683", "r11"), ("ee08 0a10", "s16"), ("ee0f 0a90", "s31")):
        assert decode(encoding(code)).steps[-1].to == decode.preserved[name]
    assert decode.data == range(STACK.start)
