"""Trivium against eSTREAM's test vectors, and the variant's cells."""

import ctypes
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latticebench.catalog.schemes import schemes
from latticebench.measure.trial import seeded
from latticebench.paths import IMPLS
from latticebench.schemes.frodo import model as frodo
from latticebench.schemes.frodo import trivium
from support import measured, recipe

# Key, IV, the first 16 bytes of the keystream, and 16 more from an offset.
VECTORS = [
    (
        "80000000000000000000",
        "00000000000000000000",
        "38eb86ff730d7a9caf8df13a4420540d",
        448,
        "ebf14772061c210843c18cea2d2a275a",
    ),
    (
        "00010203040506070809",
        "00000000000000000000",
        "d2a8740bba6fd9067077f9afc0c27d40",
        448,
        "30cd0b54e741f4cdd6e9b5ccab184d7a",
    ),
    (
        "00000000000000000000",
        "00000000000000000080",
        "82e7fcb2193dd7ccbdfb30e4a1bc740e",
        448,
        "a860f00761399b7adcbf5629b3bd1028",
    ),
    (
        "0f62b5085bae0154a7fa",
        "288ff65dc42b92f960c7",
        "a4386c6d7624983fea8dbe7314e5fe1f",
        131008,
        "cb18518e27f7f95a5207ae008c760f33",
    ),
]


@pytest.fixture(scope="module")
def c_keystream(tmp_path_factory):
    path, ref = tmp_path_factory.mktemp("trivium") / "trivium.so", IMPLS / "ref"
    sources = [ref / "trivium" / "trivium.c", ref / "common" / "secrets.c"]
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{ref}/include", *sources, "-o", path], check=True)
    library = ctypes.CDLL(str(path))

    def keystream(key, iv, length):
        state, output = (ctypes.c_uint32 * 10)(), (ctypes.c_uint16 * (length // 2))()
        library.lb_trivium_init(state, key, iv)
        library.lb_trivium_words(state, output, ctypes.c_size_t(length // 2))
        return bytes(output)

    return keystream


@pytest.mark.parametrize(("key", "iv", "start", "offset", "later"), VECTORS)
def test_known_answers(c_keystream, key, iv, start, offset, later):
    for keystream in (trivium.keystream, c_keystream):
        output = keystream(bytes.fromhex(key), bytes.fromhex(iv), offset + 16)
        assert (output[:16].hex(), output[offset:].hex()) == (start, later)


@settings(max_examples=30)
@given(key=st.binary(min_size=10, max_size=10), iv=st.binary(min_size=10, max_size=10))
def test_c_agrees_with_the_model(c_keystream, key, iv):
    assert c_keystream(key, iv, 100) == trivium.keystream(key, iv, 100)


def test_the_variant_is_as_the_manual_defines_it():
    p, seed = schemes()["FrodoKEM-640-Trivium"], bytes(range(16))
    row = trivium.keystream(seed[:10], seed[10:] + bytes([0x2C, 0x01, 0, 0]), 2 * p.n)
    assert frodo.to_bytes(frodo.generate_a(p, seed)[300]) == row


def test_the_variant_is_not_the_standard_scheme():
    coins = seeded("coins", 48)
    variant, _ = frodo.keygen(schemes()["FrodoKEM-640-Trivium"], coins)
    standard, _ = frodo.keygen(schemes()["eFrodoKEM-640-SHAKE"], coins)
    assert variant[:16] == standard[:16]
    assert variant[16:] != standard[16:]


def test_ref_gives_the_models_answers():
    result = measured(recipe("native", "FrodoKEM-640-Trivium", "ref"))
    assert result.status == "ok", result.problem
    assert "the Python model's answers" in result.checks
