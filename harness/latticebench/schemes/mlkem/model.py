"""ML-KEM's answers. They are those of kyber-py (github.com/GiacomoPope/kyber-py)."""

import hashlib
from copy import copy
from typing import Any

from kyber_py import ml_kem  # type: ignore[import-untyped]

from latticebench.schemes.mlkem import SEED_BYTES, MlKem


def library(p: MlKem) -> Any:
    """A copy of kyber-py's object for a parameter set."""
    return copy(getattr(ml_kem, p.name.replace("-", "_")))


def keygen(p: MlKem, coins: bytes) -> tuple[bytes, bytes]:
    """pk and sk, from d and z."""
    pk, sk = library(p).key_derive(coins)
    return pk, sk


def encaps(p: MlKem, pk: bytes, message: bytes) -> tuple[bytes, bytes]:
    """ct and ss."""
    kem = library(p)
    kem.random_bytes = lambda _: message
    ss, ct = kem.encaps(pk)
    return ct, ss


def decaps(p: MlKem, sk: bytes, ct: bytes) -> bytes:
    """ss, or the rejection secret."""
    return bytes(library(p).decaps(sk, ct))


def rejection_secret(sk: bytes, ct: bytes) -> bytes:
    """What `decaps` gives for an invalid ciphertext, in a thousandth of the time."""
    return hashlib.shake_256(sk[-SEED_BYTES:] + ct).digest(SEED_BYTES)
