"""The user's own table: chosen cells and figures, against a baseline row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from latticebench.analysis import figures, formatting
from latticebench.analysis.figures import SCHEME_OPERATIONS, WHOLE_CELL
from latticebench.analysis.report.measured import Measured
from latticebench.analysis.report.model import Column, Entry, Note, Page, Table, labels
from latticebench.analysis.report.readings import Reading, ratio, scheme_label, show
from latticebench.errors import UsageError
from latticebench.names import Cell, Selection, choose, matches
from latticebench.results.schema import MORE_IS_BETTER, TIME_METRICS

_DEFAULT_METRICS = (*TIME_METRICS, "stack_bytes", "flash_bytes", *figures.RESOURCES)


@dataclass(frozen=True)
class Wish:
    """The options of `report` that describe the table."""

    selection: Selection
    operations: Sequence[str] = ()
    metrics: Sequence[str] = ()
    baseline: str | None = None
    title: str | None = None


def page(measured: Measured, wish: Wish) -> Page:
    """The table, with a unit for each metric and the best figure of each column in bold."""
    cells = wish.selection.pick(measured.results)
    keys = _keys(measured, cells, wish)
    groups = _groups(cells, wish.baseline)
    named = [0] * (len({cell.target for cell in cells}) > 1) + [1, 2]
    columns = labels(*(Cell._fields[i].capitalize() for i in named))
    blocks = [
        [[scheme_label(cell[i]) if i == 1 else Entry(cell[i]) for i in named] for cell in group]
        for group, _ in groups
    ]
    for metric, run in groupby(keys, lambda key: key[1]):
        found = {o: {cell: measured.get(cell, o, metric) for cell in cells} for o, _ in run}
        readings = [
            f for column in found.values() for f in column.values() if isinstance(f, Reading)
        ]
        unit = formatting.unit_for(metric, [reading.value for reading in readings])
        pick = max if metric in MORE_IS_BETTER else min
        for operation, column in found.items():
            heading = formatting.heading(metric, unit)
            name = "total" if operation == WHOLE_CELL else operation
            heads = [name, f"{name} ratio"]
            columns += [Column(head, heading) for head in heads[: 1 + bool(wish.baseline)]]
            for (group, base), block in zip(groups, blocks, strict=True):
                values = {c: f.value for c in group if isinstance(f := column[c], Reading)}
                best = pick(values.values()) if len(values) > 1 else None
                for cell, line in zip(group, block, strict=True):
                    bold = cell in values and values[cell] == best
                    line.append(replace(show(column[cell], unit, spread=True), bold=bold))
                    if base:
                        line.append(ratio(column[cell], column[base]))
    title = wish.title or "Chosen cells"
    notes = [Note(_legend([base for _, base in groups if base], wish.baseline))]
    table = Table("custom", title, columns, blocks, notes, keys=len(named))
    return Page("custom", title, Note("The table that the options of report describe."), [table])


def _legend(bases: list[Cell], pattern: str | None) -> str:
    if len(bases) > 1:
        return f"Within each scheme, the best figure is bold and a ratio is to {pattern}."
    against = f" A ratio is a figure divided by that of {bases[0]}." if bases else ""
    return f"The best figure of a column is bold.{against}"


def _keys(measured: Measured, cells: list[Cell], wish: Wish) -> list[tuple[str, str]]:
    """Operation and metric of each column, in the order asked for."""
    frame = measured.frame.set_index(list(Cell._fields))
    frame = frame[frame.index.isin(cells)]
    if frame.empty:
        return [("keygen", "cycles")]
    all_operations = figures.operations_in_order(frame["operation"])
    all_metrics = figures.metrics_in_order(frame["metric"])
    operations = _ordered("operation", wish.operations, all_operations, SCHEME_OPERATIONS)
    metrics = _ordered("metric", wish.metrics, all_metrics, _DEFAULT_METRICS)
    present = set(zip(frame["operation"], frame["metric"], strict=True))
    wanted = [(o, m) for m in metrics for o in dict.fromkeys([*operations, WHOLE_CELL])]
    if keys := [key for key in wanted if key in present]:
        return keys
    raise UsageError(f"no chosen cell has {' or '.join(metrics)} of {' or '.join(operations)}")


def _ordered(
    kind: str, patterns: Sequence[str], known: list[str], usual: Sequence[str]
) -> list[str]:
    if not patterns:
        return [name for name in known if name in usual] or known
    choose(kind, patterns, known)
    return list(dict.fromkeys(n for pattern in patterns for n in known if matches(n, [pattern])))


def _groups(cells: list[Cell], pattern: str | None) -> list[tuple[list[Cell], Cell | None]]:
    """One baseline row for the whole table, or one for each target and scheme."""
    if pattern is None:
        return [(cells, None)]
    names = {cell: ["/".join(cell[i:]) for i in range(3)] for cell in cells}
    chosen = choose("row for --baseline", [pattern], (n for each in names.values() for n in each))
    bases = [cell for cell in cells if chosen.intersection(names[cell])]
    if len(bases) == 1:
        return [(cells, bases[0])]
    groups = [list(group) for _, group in groupby(cells, lambda cell: cell[:2])]
    if [base[:2] for base in bases] != [group[0][:2] for group in groups]:
        raise UsageError(
            f"--baseline '{pattern}' matches {len(bases)} rows, but not one of each scheme;"
            f" name one, such as '{names[bases[0]][0]}'"
        )
    return list(zip(groups, bases, strict=True))
