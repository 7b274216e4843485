"""Two sets of results, judged by the limits and acceptances."""

from collections.abc import Sequence
from dataclasses import replace

from latticebench.errors import UsageError
from latticebench.gate.acceptance import Acceptance
from latticebench.gate.changes import Change, Verdict
from latticebench.gate.differences import cell_changes, condition_changes
from latticebench.gate.limits import Limits
from latticebench.names import Selection
from latticebench.presentation.escaping import one_line
from latticebench.presentation.figures import cell_order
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
    before, after = ({result.cell: result for result in side} for side in (base, new))
    cells = sorted((selection or Selection()).pick(before | after), key=cell_order)
    pairs = [(before.get(cell), after.get(cell)) for cell in cells]
    rules = Limits.parse(limits, [result for pair in pairs for result in pair if result])
    rules = rules.for_tests_of([now for was, now in pairs if was and now])
    acceptances = [Acceptance.parse(text) for text in accept]

    def judged(change: Change) -> Change:
        return replace(change, accepted=any(each.covers(change) for each in acceptances))

    changes = [judged(c) for was, now in pairs if was and now for c in condition_changes(was, now)]
    _refuse([change for change in changes if not change.accepted])
    changes += [judged(change) for was, now in pairs for change in cell_changes(was, now, rules)]
    idle = [each.text for each in acceptances if not any(map(each.covers, changes))]
    return Verdict(changes, pairs, idle)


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
