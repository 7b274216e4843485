"""What people call operations, metrics and units."""

import re
from functools import lru_cache
from typing import NamedTuple

from latticebench.presentation.figures import KEM_OPERATIONS
from latticebench.presentation.quantities import BYTE_POWERS, NANOSECONDS, plain


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in table.items() for word in [name, *words.split()]}


# `enc` and `dec` are whichever of the two kinds the scheme has.
_OPERATIONS = _spellings(
    {
        "keygen": "keypair keygeneration gen kg",
        "encaps": "encap encapsulation encapsulate",
        "decaps": "decap decapsulation decapsulate",
        "encrypt": "encryption",
        "decrypt": "decryption",
        **dict.fromkeys(["enc", "dec", "ntt", "intt", "modmul", "keccak"], ""),
    }
)
_METRICS = _spellings(
    {
        "cycles": "cycle cc ccs",
        "instructions": "instruction insns",
        "ns": "time latency runtime",
        "stack_bytes": "stack",
        "flash_bytes": "flash rom code",
        "static_ram_bytes": "staticram",
        "luts": "lut",
        "ffs": "ff",
        "dsps": "dsp",
        "brams": "bram",
        "slices": "",
    }
)
del _METRICS["ns"]  # as a word, it is the unit
SCALES = {"k": 10**3, "thousands": 10**3, "thousand": 10**3}
SCALES |= {"m": 10**6, "millions": 10**6, "million": 10**6}
_UNITS = {*SCALES, *BYTE_POWERS, *NANOSECONDS} - {"min"}  # which in a heading is the least
_FILLERS = {
    *("value", "result", "figure", "mean", "median", "average", "avg", "in", "of", "number"),
    *("count", "clock", "cpu", "execution", "usage", "use", "peak", "depth", "size", "speed"),
}
_PHRASES = {
    r"\b(crypto_kem_|bm_)": "",
    r"\bkey[ _-]?(?=gen|pair)": "key",
    r"\bstatic[ _-]?ram": "staticram",
    r"(?<![^\W_])([km])(?=cycles|cc\b)": r"\1 ",
    r"[x\N{MULTIPLICATION SIGN}]? ?(10\^6|1,?000,?000)\b": " m",
    r"[x\N{MULTIPLICATION SIGN}]? ?(10\^3|1,?000s?)\b": " k",
}


class ParsedLabel(NamedTuple):
    """What some words say of a figure, and the words that mean nothing to us."""

    operation: str = ""
    metric: str = ""
    unit: str = ""
    rest: tuple[str, ...] = ()


def words(text: str) -> list[str]:
    """In lower case, without punctuation."""
    return re.findall(r"[^\W_]+|%", plain(text))


@lru_cache
def parse_label(text: str) -> ParsedLabel:
    """Of such as `Key generation (kcycles)`, `stack_bytes` or `ms`."""
    text = re.sub("(?<=10)(?=[\N{SUPERSCRIPT THREE}\N{SUPERSCRIPT SIX}])", "^", text)
    text = plain(text)
    for phrase, replacement in _PHRASES.items():
        text = re.sub(phrase, replacement, text)
    operation, metric, unit, rest = "", "", "", []
    for word in words(text):
        if word in _OPERATIONS and not operation:
            operation = _OPERATIONS[word]
        elif word in _METRICS and metric in ("", _METRICS[word]):
            metric = _METRICS[word]
        elif word in _UNITS and unit in ("", word):
            unit = word
        elif word not in _FILLERS:
            rest.append(word)
    if not metric and unit in NANOSECONDS:
        metric = "ns"
    return ParsedLabel(operation, metric, unit, tuple(rest))


def operations_of(scheme: str) -> tuple[str, str, str]:
    """A scheme's three operations: Ring-LWE encrypts, and all else is a KEM."""
    if scheme.startswith("RLWE"):
        return "keygen", "encrypt", "decrypt"
    return KEM_OPERATIONS


def operation_name(text: str, scheme: str) -> str:
    """Our name for an operation; one that we do not know keeps its own."""
    found = parse_label(text)
    name = found.operation if found == ParsedLabel(found.operation) else ""
    _, enc, dec = operations_of(scheme)
    return {"enc": enc, "dec": dec}.get(name, name) or plain(text)
