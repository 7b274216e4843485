"""Figures that carry their conditions, so that no ratio of unlike ones goes without a note."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from latticebench.presentation import formatting
from latticebench.presentation.formatting import Number, Unit
from latticebench.results.schema import Conditions
from latticebench.tables.model import NO_FIGURE, Entry, Note

_SPREAD = Note("A figure that varies is a median, followed by its distance to the least and most.")

_SETTINGS = {
    "clocks": "clock_hz",
    "wait states": "wait_states",
    "RAM": "ram",
    "machines": "machine",
    "emulators": "emulator",
    "meters": "meter",
}


@dataclass(frozen=True)
class AnnotatedFigure:
    """One figure, ours or cited."""

    value: Number
    metric: str
    target: str
    scheme: str
    conditions: Conditions
    notes: tuple[Note, ...]
    extremes: tuple[Number, Number] | None = None


# A figure, or the gap that says why there is none.
FigureOrGap = AnnotatedFigure | Entry


def show(found: FigureOrGap, unit: Unit | None = None, *, spread: bool = False) -> Entry:
    """The figure as a table's entry."""
    if isinstance(found, Entry):
        return found
    text = unit.show(found.value) if unit else formatting.exact(found.value)
    if found.metric == "speedup":
        text = f"{found.value:,.2f}{formatting.TIMES}"
    if not (spread and found.extremes and found.value):
        return Entry(text, "figure", found.notes)
    low, high = (formatting.significant(abs(x / found.value - 1) * 100, 2) for x in found.extremes)
    detail = f"\N{MINUS SIGN}{low}/+{high}%"
    return Entry(text, "figure", (*found.notes, _SPREAD), detail=detail)


def ratio(ours: FigureOrGap, theirs: FigureOrGap) -> Entry:
    """The one divided by the other, with a note on all that makes them unlike."""
    if isinstance(ours, Entry) or isinstance(theirs, Entry) or not theirs.value:
        return NO_FIGURE
    return Entry(formatting.ratio(ours.value, theirs.value), "ratio", _unlike(ours, theirs))


def speedup(before: FigureOrGap, after: FigureOrGap) -> FigureOrGap:
    """How many times less the one is than the other, as a figure of its own."""
    if isinstance(after, Entry):
        return after
    if isinstance(before, Entry) or not after.value:
        return NO_FIGURE
    notes = (*before.notes, *after.notes, *_unlike(after, before))
    value = before.value / after.value
    return replace(after, value=value, metric="speedup", notes=notes, extremes=None)


def total(parts: Sequence[FigureOrGap]) -> FigureOrGap:
    """The sum of one cell's figures, or the first gap among them."""
    figures = [part for part in parts if isinstance(part, AnnotatedFigure)]
    if len(figures) < len(parts):
        return next(part for part in parts if isinstance(part, Entry))
    notes = tuple(note for figure in figures for note in figure.notes)
    value = sum(figure.value for figure in figures)
    return replace(figures[0], value=value, notes=notes, extremes=None)


def with_caveats(label: str, caveats: Iterable[str]) -> Entry:
    """A scheme's name, marked with what must be said of it."""
    return Entry(label, notes=tuple(map(Note, caveats)))


def _unlike(a: AnnotatedFigure, b: AnnotatedFigure) -> tuple[Note, ...]:
    x, y = a.conditions, b.conditions
    reasons = [
        f"{first} against {second}"
        for first, second in [
            (formatting.metric_name(a.metric), formatting.metric_name(b.metric)),
            (x.method, y.method),
            (_salt(a.scheme) or _salt(b.scheme), _salt(b.scheme) or _salt(a.scheme)),
        ]
        if first != second
    ]
    different = [
        name
        for name, same in [("schemes", a.scheme == b.scheme), ("targets", a.target == b.target)]
        if not same
    ]
    for name, field in _SETTINGS.items():
        values = {getattr(x, field), getattr(y, field)}
        if len(values) > 1 and None not in values:
            different.append(name)
    if (x.compiler is None) != (y.compiler is None):
        reasons.append("one compiler is not stated")
    elif (x.compiler, x.flags) != (y.compiler, y.flags):
        different.append("compilers or flags")
    if different:
        reasons.append(f"different {', '.join(different)}")
    return (Note(f"Unlike figures: {'; '.join(reasons)}."),) if reasons else ()


def _salt(scheme: str) -> str | None:
    """pqm4's and PQClean's `frodokem640aes`, without hyphens, is the unsalted scheme."""
    if re.fullmatch(r"FrodoKEM-\d+-(AES|SHAKE)", scheme):
        return "salted"
    return "unsalted" if re.match(r"eFrodoKEM-|FrodoKEM-r1-|frodokem\d", scheme) else None
