"""Two sets of results, judged by the limits and acceptances."""

from collections.abc import Sequence
from dataclasses import replace

from latticebench.errors import UsageError
from latticebench.gate.acceptance import Acceptance
from latticebench.gate.changes import Change, Pair, Verdict
from latticebench.gate.differences import cell_changes, condition_changes
from latticebench.gate.limits import Limits
from latticebench.names import Selection
from latticebench.presentation.escaping import one_line
from latticebench.presentation.figures import USUAL_METRICS, by_plain_cell, cell_order
from latticebench.results.schema import Result

_REFUSALS_SHOWN = 5


def compare(
    base: Sequence[Result],
    new: Sequence[Result],
    limits: Sequence[str] = (),
    accept: Sequence[str] = (),
    selection: Selection | None = None,
) -> Verdict:
    """What changed from `base` to `new`. Limits and acceptances are as the user typed them."""
    pairs = _chosen_pairs(base, new, selection or Selection())
    figures = [figure for pair in pairs for result in pair if result for figure in result.figures]
    operations = sorted({figure.operation for figure in figures})
    metrics = sorted({*USUAL_METRICS, *(figure.metric for figure in figures)})
    rules = Limits.parse(limits, metrics).for_tests_of([now for was, now in pairs if was and now])
    acceptances = [Acceptance.parse(text, operations, metrics) for text in accept]

    def judged(change: Change) -> Change:
        return replace(change, accepted=any(each.covers(change) for each in acceptances))

    changes = [judged(c) for was, now in pairs if was and now for c in condition_changes(was, now)]
    _refuse([change for change in changes if not change.accepted])
    changes += [judged(change) for was, now in pairs for change in cell_changes(was, now, rules)]
    idle = [each.text for each in acceptances if not any(map(each.covers, changes))]
    return Verdict(changes, pairs, idle)


def _chosen_pairs(
    base: Sequence[Result], new: Sequence[Result], selection: Selection
) -> list[Pair]:
    """Choosing one result of a pair chooses both. Builds that the choice leaves alone pair too."""
    chosen = set(selection.pick(result.cell for result in [*base, *new]))
    pairs = [pair for pair in _pairs(base, new) if any(r and r.cell in chosen for r in pair)]
    return _pairs([was for was, _ in pairs if was], [now for _, now in pairs if now])


def _pairs(base: Sequence[Result], new: Sequence[Result]) -> list[Pair]:
    """By name. A cell's only build also pairs with the other side's only one, whatever their
    variants, so that other options are other conditions and not a cell that vanished."""
    before = {result.cell: result for result in base}
    after = {result.cell: result for result in new}
    new_builds = by_plain_cell(new)
    for cell, (was, *more) in by_plain_cell(base).items():
        builds = new_builds.get(cell, [])
        if not more and len(builds) == 1 and was.cell not in after and builds[0].cell not in before:
            before[builds[0].cell] = before.pop(was.cell)
    return [(before.get(cell), after.get(cell)) for cell in sorted(before | after, key=cell_order)]


def _refuse(unlike: list[Change]) -> None:
    if not unlike:
        return
    cells: dict[str, list[Change]] = {}
    for change in unlike:
        cells.setdefault(change.detail, []).append(change)
    lines = [
        one_line(f"{detail} ({first.cell}{f' and {len(more)} more' if more else ''})")
        for detail, (first, *more) in list(cells.items())[:_REFUSALS_SHOWN]
    ]
    fields = list(dict.fromkeys(change.metric for change in unlike))
    anyway = " ".join(f"--accept 'conditions {field}'" for field in fields)
    raise UsageError(
        "\n  ".join([f"the results differ in their conditions: {', '.join(fields)}", *lines])
        + f"\nMeasure both alike or, to compare them all the same, add {anyway}"
    )
