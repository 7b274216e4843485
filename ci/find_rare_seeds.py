"""Searches for coins that reach ML-KEM's rare paths, and writes rare_seeds.json: a minute."""

import hashlib
import json
from collections.abc import Hashable, Iterator, Mapping, Set
from itertools import count, product
from typing import Any
from unittest.mock import patch

import numpy as np
from kyber_py.polynomials.polynomials import Polynomial  # type: ignore[import-untyped]

from latticebench.schemes.mlkem import STANDARDS, MlKem, N, Q, model, rare

KEYS = 40_000
MESSAGES = 600
# The 12-bit candidates in three blocks of SHAKE128, which is what most code squeezes at first.
THREE_BLOCKS = 3 * 168 * 8 // 12


def numbers_of(packed: bytes) -> Any:
    """12-bit numbers."""
    a, b, c = np.frombuffer(packed, np.uint8).astype(int).reshape(-1, 3).T
    return np.stack([a | (b & 15) << 8, b >> 4 | c << 4], 1).ravel()


def candidates(p: MlKem, coins: bytes) -> list[Any]:
    """For each entry of A, the numbers that its sampling looks at."""
    rho = hashlib.sha3_512(coins[:32] + bytes([p.k])).digest()[:32]
    streams = (hashlib.shake_128(rho + bytes(at)) for at in product(range(p.k), repeat=2))
    drawn = (numbers_of(each.digest(4 * 168)) for each in streams)
    return [each[: np.flatnonzero(each < Q)[N - 1] + 1] for each in drawn]


def compressed(p: MlKem, pk: bytes, message: bytes) -> set[tuple[int, int]]:
    """Each value that encapsulation compresses, after the number of bits that it keeps."""
    seen, compress = set[tuple[int, int]](), Polynomial.compress

    def watched(polynomial: Any, bits: int) -> Any:
        seen.update((bits, value % Q) for value in polynomial.coeffs)
        return compress(polynomial, bits)

    with patch.object(Polynomial, "compress", watched):
        model.encaps(p, pk, message)
    return seen


def rounding_edges(p: MlKem) -> set[tuple[int, int]]:
    """The values on either side of each step of compression."""
    edges = set()
    for bits in (p.du, p.dv):
        rounded = [((value << bits) + Q // 2) // Q for value in range(Q)]
        steps = (value for value in range(1, Q) if rounded[value] != rounded[value - 1])
        edges |= {(bits, value) for step in steps for value in (step - 1, step)}
    return edges


def _cover(wanted: Set[Hashable], offers: Mapping[int, Set[Hashable]]) -> Iterator[int]:
    """A few numbers whose offers have all that is wanted."""
    while wanted:
        best = max(offers, key=lambda number: len(offers[number] & wanted))
        assert offers[best] & wanted, "too few were tried"
        wanted = wanted - offers[best]
        yield best


def _has_extremes(p: MlKem, coins: bytes) -> bool:
    _, sk = model.keygen(p, coins)
    return all({0, Q - 1} <= set(half) for half in np.split(numbers_of(sk[:-96]), 2))


def _keys(p: MlKem) -> dict[str, list[int]]:
    lengths = [list(map(len, candidates(p, rare.key_coins(n)))) for n in range(KEYS)]
    long = {
        n: {i for i, x in enumerate(each) if x > THREE_BLOCKS} for n, each in enumerate(lengths)
    }
    edges = THREE_BLOCKS, THREE_BLOCKS + 1, max(map(max, lengths))
    at_edge, past_edge, longest = (next(n for n in count() if e in lengths[n]) for e in edges)
    with_q = (n for n in count() if {Q - 1, Q} <= set(np.hstack(candidates(p, rare.key_coins(n)))))
    return {
        "an entry of A needs a fourth block of SHAKE128": list(_cover(set(range(p.k**2)), long)),
        "an entry of A ends with the third block": [at_edge],
        "an entry of A needs one number of the fourth block": [past_edge],
        "an entry of A needs very many numbers": [longest],
        "the sampling of A meets q - 1 and q": [next(with_q)],
        "both keys hold 0 and q - 1": [
            next(n for n in count() if _has_extremes(p, rare.key_coins(n)))
        ],
    }


def _messages(p: MlKem) -> dict[str, list[int]]:
    pk, _ = model.keygen(p, rare.key_coins(0))
    values = {n: compressed(p, pk, rare.message(n)) for n in range(MESSAGES)}
    zero = next(n for n in count() if model.encaps(p, pk, rare.message(n))[0][0] == 0)
    return {
        "values at the steps of compression": list(_cover(rounding_edges(p), values)),
        "a ciphertext that starts with a zero byte": [zero],
    }


if __name__ == "__main__":
    found = {p.name: {"keys": _keys(p), "messages": _messages(p)} for p in STANDARDS}
    text = json.dumps(found, indent=1).replace("\n    ", " ").replace("[ ", "[")
    rare.SEEDS.write_text(text.replace("\n   ]", "]") + "\n")
