"""The checker of decoders passes a right decoding, and fails each wrong one."""

import random

import pytest

from meters.effects_rig import ALWAYS, Effects, Kind, Outcome, Step, check

A, B, SUM, POPPED, SPARE, STACK = (range(n, n + 1) for n in range(6))


class Toy:
    """Its one instruction adds A and B, pops a byte, stores B above it, and skips if A is odd."""

    pc, stack = 0, STACK

    def draw(self, chance):
        return chance.randbytes(5) + bytes([chance.randrange(200)])

    def run(self, code, registers, memory):
        a, b, _, _, spare, top = registers
        after = bytes([a, b, (a + b) % 256, memory[top], spare, top + 1])
        return Outcome(after, {top}, {top + 1: b}, 1 + a % 2)


RIGHT = {
    "add": Step(Kind.MIX, SUM, (A, B)),
    "address": Step(Kind.ADDRESS, sources=(STACK,)),
    "shows": Step(Kind.STACK_SHOWS),
    "load": Step(Kind.LOAD, POPPED),
    "store": Step(Kind.STORE, sources=(B,), offset=1),
    "moves": Step(Kind.STACK_MOVES, offset=1),
    "branch": Step(Kind.BRANCH, sources=(A,)),
}


def check_toy(steps, jumps=True):
    effects = Effects(False, False, jumps, 1, ALWAYS, range(0), None, list(steps.values()), 0)
    return check(Toy(), 0, effects, random.Random(1), rounds=20)


def test_a_right_decoding_passes():
    assert check_toy(RIGHT)


@pytest.mark.parametrize(
    ("name", "change", "complaint"),
    [
        ("add", {"sources": (A,)}, "byte 2 depends on an unlisted input"),
        ("add", {"to": range(0)}, r"changes \[2\]"),
        ("add", {"kind": Kind.MOVE, "sources": (A,)}, "no copy of byte 0"),
        ("add", {"to": STACK}, "no STEP_STACK_SET"),
        ("address", {"sources": (A,)}, "address depends on an unlisted input"),
        ("address", {"kind": Kind.TIME}, "no STEP_ADDRESS"),
        ("shows", {"offset": 1}, "the stack is elsewhere"),
        ("load", {"offset": 1}, "loads other bytes"),
        ("load", {"to": SPARE}, "no copy of that memory"),
        ("store", {"offset": 0}, "stores other bytes"),
        ("store", {"sources": (A,)}, "store 1 is no copy"),
        ("moves", {"offset": 2}, "the stack moves otherwise"),
        ("branch", {"sources": (B,)}, "next pc depends on an unlisted input"),
    ],
)
def test_a_wrong_step_fails(name, change, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_toy(RIGHT | {name: RIGHT[name]._replace(**change)})


def test_an_untold_jump_fails():
    with pytest.raises(AssertionError, match="jumps"):
        check_toy(RIGHT, jumps=False)
