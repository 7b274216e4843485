"""The operations and metrics that a user's words choose, the same for every command.

A word is a name, a glob or another spelling, in any letter case. Commas or `+` join several.
"""

import re
from collections.abc import Callable, Sequence

from latticebench.names import choose, matches
from latticebench.presentation.vocabulary import operations_meant, parse_label

# Of the known names, those that one word stands for.
_Lookup = Callable[[str, Sequence[str]], list[str]]


def _operations(word: str, known: Sequence[str]) -> list[str]:
    named = [name for name in known if matches(name, [word])]
    return named or [name for name in known if matches(name, operations_meant(word))]


def _metrics(word: str, known: Sequence[str]) -> list[str]:
    named = [m for m in known if matches(m, [word]) or matches(m.removesuffix("_bytes"), [word])]
    label = parse_label(word)
    return named or [name for name in known if name == label.metric and not label.rest]


def parts_of(text: str, known: Sequence[str] = ()) -> list[str]:
    """The words of a list. A known name may itself hold a separator."""
    text = text.strip()
    if any(matches(name, [text]) for name in known) or not re.search("[,+]", text):
        return [text]
    pieces = text.split("," if "," in text else "+")
    return [part for piece in pieces for part in parts_of(piece, known)]


def _named(lookup: _Lookup, text: str, known: Sequence[str]) -> list[str]:
    found = [lookup(word, known) for word in parts_of(text, known)]
    return [name for names in found for name in names] if all(found) else []


def _chosen(kind: str, lookup: _Lookup, texts: Sequence[str], known: Sequence[str]) -> list[str]:
    chosen: list[str] = []
    for word in (part for text in texts for part in parts_of(text, known)):
        chosen += lookup(word, known) or choose(kind, [word], known)  # which says what may be meant
    return list(dict.fromkeys(chosen))


def operations_named(text: str, known: Sequence[str]) -> list[str]:
    """Those that a text names; none unless each of its words names some."""
    return _named(_operations, text, known)


def metrics_named(text: str, known: Sequence[str]) -> list[str]:
    """Those that a text names; none unless each of its words names some."""
    return _named(_metrics, text, known)


def choose_operations(texts: Sequence[str], known: Sequence[str]) -> list[str]:
    """In the order asked for. A word that names none is an error."""
    return _chosen("operation", _operations, texts, known)


def choose_metrics(texts: Sequence[str], known: Sequence[str]) -> list[str]:
    """In the order asked for. A word that names none is an error."""
    return _chosen("metric", _metrics, texts, known)
