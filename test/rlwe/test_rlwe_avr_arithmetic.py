"""The XMEGA's multiplications and lazy reductions, for every operand, on their own machine code."""

from math import isqrt

import pytest

from generating_rlwe import RINGS
from rlwe.hosting import FIXTURES, REF
from rlwe.translating import Translated

AVR = REF.parent / "avr"
UNSIGNED, SIGNED = range(2**16), range(-(2**15), 2**15)
LUT_MAXIMUM = {7681: 15_839, 12289: 28_671}

pytestmark = pytest.mark.parametrize("ring", RINGS, ids=["7681", "12289"])
strides = pytest.mark.parametrize("stride", [29, pytest.param(1, marks=pytest.mark.exhaustive)])


def modmul(folder, ring, *defines):
    sources = [AVR / "paper/modmul.S", AVR / "paper/lut_tables.c"]
    return Translated(folder, ring, "lb_rlwe_modmul", sources, *defines)


def step(folder, ring, text):
    return Translated(folder, ring, "step", [FIXTURES / "step.S"], f"STEP={text}")


def factor(ring, w):
    return (w << 8) % ring.q | (w << 16) % ring.q << 16


@strides
def test_two_lookups_are_right_for_every_product_in_range(ring, tmp_path, stride):
    code, largest = modmul(tmp_path, ring), (2 << ring.q.bit_length()) ** 2 - 1
    assert all(
        code.is_right(range(min(largest // b + 1, 2**16)), b, b) for b in UNSIGNED[1::stride]
    )
    assert code.results_within(0, LUT_MAXIMUM[ring.q])
    widest = isqrt(largest)
    assert not code.is_right(range(2 * widest), widest, widest), "one bit more must fail"


@strides
@pytest.mark.parametrize(("macro", "radix"), [("LB_AVR_LUT2017", 1), ("LB_AVR_MONTGOMERY", 2**16)])
def test_the_other_reductions_stay_below_twice_q(ring, tmp_path, stride, macro, radix):
    code = modmul(tmp_path, ring, macro)
    assert all(code.is_right(UNSIGNED, w, w * radix % ring.q) for w in range(0, ring.q, stride))
    assert code.results_within(0, 2 * ring.q - 1)


def test_fast_products_by_every_twiddle_stay_in_bounds(ring, tmp_path):
    code, q = step(tmp_path, ring, "multiply value, scratch, factor"), ring.q
    assert all(code.is_right(UNSIGNED, w, factor(ring, w), True) for w in ring.twiddles[1:])
    assert code.results_within(-255 * q // 256, 255 * q // 256)
    assert all(code.is_right(UNSIGNED, w, factor(ring, w), True) for w in ring.inverse_twiddles)
    assert code.results_within(1 - q, 2 * q - 1)
    assert not code.results_within(-q, q)


def test_fast_signed_products_by_the_constant_stay_in_bounds(ring, tmp_path):
    code = step(tmp_path, ring, "multiply value, scratch, factor, 1")
    assert all(code.is_right(SIGNED, w, factor(ring, w), True) for w in ring.a)
    assert code.results_within(-3 * ring.q // 2, 3 * ring.q // 2)


def test_shrinking_leaves_room_for_two_layers(ring, tmp_path):
    code = step(tmp_path, ring, "shrink value")
    assert code.is_right(UNSIGNED)
    assert code.results_within(0, min(1.54 * ring.q, 65535 - 4 * ring.q))


def test_centring_leaves_room_for_one_layer(ring, tmp_path):
    code = step(tmp_path, ring, "centre value, scratch")
    assert code.is_right(UNSIGNED)
    assert code.results_within(ring.q, 65535 - ring.q)


def test_the_last_pass_fits_signed_values(ring, tmp_path):
    text = {7681: "shrink value", 12289: "shrink_to_signed value, rounding"}[ring.q]
    code, room = step(tmp_path, ring, text), 32767 - 2 * (255 * ring.q // 256)
    assert code.is_right(UNSIGNED, signed=True)
    assert code.results_within(-room, room)


def test_seventeen_bits_shrink_below_twice_q(ring, tmp_path):
    """Tried on even values; the lowest bit passes through unchanged."""
    code = step(tmp_path, ring, "add_word value, value $ shrink_with_carry value, scratch")
    assert code.is_right(UNSIGNED, 2)
    assert code.results_within(0, 1.8 * ring.q - 1)
