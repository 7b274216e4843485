import pytest

from latticebench.errors import UsageError
from latticebench.presentation.choosing import choose_metrics, choose_operations, operations_named
from report.reading import invoke

OPERATIONS = ["keygen", "encaps", "encrypt", "decaps", "mul_as", "mul_sa", "sample", "a+b"]
METRICS = ["cycles", "ns", "stack_bytes", "static_ram_bytes", "flash_bytes"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KEYGEN", "keygen"),
        ("Key generation", "keygen"),
        ("crypto_kem_dec", "decaps"),
        ("enc", "encaps encrypt"),
        ("Encapsulation", "encaps"),
        ("mul_*", "mul_as mul_sa"),
        ("dec, keypair+sample", "decaps keygen sample"),
        ("a+b,dec", "a+b decaps"),
    ],
)
def test_operations(text, expected):
    assert choose_operations([text], OPERATIONS) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stack", "stack_bytes"),
        ("static RAM", "static_ram_bytes"),
        ("*ram", "static_ram_bytes"),
        ("*_bytes", "stack_bytes static_ram_bytes flash_bytes"),
        ("time,rom+CC", "ns flash_bytes cycles"),
    ],
)
def test_metrics(text, expected):
    assert choose_metrics([text], METRICS) == expected.split()


def test_one_wrong_word_spoils_a_list():
    assert operations_named("keygen,decpas", OPERATIONS) == []
    with pytest.raises(UsageError, match="'decpas'; did you mean decaps"):
        choose_operations(["keygen,decpas"], OPERATIONS)


def test_call_and_profile_use_it():
    cell = ["--target", "stm32f407", "--scheme", "RLWE-256", "--impl", "ref"]
    with pytest.raises(UsageError, match="not JSON"):
        invoke("call", *cell, "Key generation")
    with pytest.raises(UsageError, match="choose one operation"):
        invoke("call", *cell, "enc+dec")
    with pytest.raises(UsageError, match="no operation matches 'decrpyt'"):
        invoke("profile", *cell, "--operation", "enc,decrpyt")
