"""Coins that reach what random ones seldom do. ci/find_rare_seeds.py found their numbers."""

import json
from functools import cache
from pathlib import Path

from latticebench.measure.trial import seeded
from latticebench.schemes.mlkem import SEED_BYTES, MlKem

SEEDS = Path(__file__).with_name("rare_seeds.json")


def key_coins(number: int) -> bytes:
    """d and z."""
    return seeded(f"ML-KEM key {number}", 2 * SEED_BYTES)


def message(number: int) -> bytes:
    """m."""
    return seeded(f"ML-KEM message {number}", SEED_BYTES)


@cache
def _stored(p: MlKem) -> dict[str, dict[str, list[int]]]:
    return dict(json.loads(SEEDS.read_text())[p.name])


def keys(p: MlKem) -> list[tuple[str, bytes]]:
    """Coins of key generation, each with what is rare about them."""
    return [(what, key_coins(n)) for what, numbers in _stored(p)["keys"].items() for n in numbers]


def messages(p: MlKem) -> list[tuple[str, bytes]]:
    """The same for encapsulation to the key of `key_coins(0)`."""
    return [(what, message(n)) for what, numbers in _stored(p)["messages"].items() for n in numbers]
