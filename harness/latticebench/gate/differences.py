"""How one cell's new result differs from its old one."""

from collections import Counter
from collections.abc import Iterator

from latticebench.gate.changes import Change, Kind, Movement
from latticebench.gate.limits import Limits, chance, is_noisy, is_worse
from latticebench.presentation import formatting
from latticebench.presentation.profile import shares
from latticebench.results.schema import MORE_IS_BETTER, RESIDUE, TIME_METRICS, Figure, Result


def condition_changes(old: Result, new: Result) -> Iterator[Change]:
    """Each field in which the two were measured differently."""
    fields = [(name, was, getattr(new.conditions, name)) for name, was in old.conditions]
    if old.conditions.method == new.conditions.method:
        twins = ((figure, new.figure(figure.operation, figure.metric)) for figure in old.figures)
        fields += dict.fromkeys(("method", was.method, now.method) for was, now in twins if now)
    for name, was, now in fields:
        if was != now:
            shown = ["unknown" if value is None else f"'{value}'" for value in (was, now)]
            detail = f"{name} was {shown[0]} and is {shown[1]}"
            yield Change("conditions", new.cell, metric=name, detail=detail)


def cell_changes(old: Result | None, new: Result | None, limits: Limits) -> Iterator[Change]:
    """Either result may be missing, but not both."""
    if not new:
        assert old
        yield Change("vanished", old.cell, detail="the new results do not have this cell")
    elif new.status != "ok":
        yield from _without_figures(old, new)
    elif not old or old.status != "ok":
        news = f"works now (before: {formatting.status(old)})" if old else "new cell"
        verdict = f"; leak test: {new.leaks.verdict}" if new.leaks else ""
        yield Change("remark", new.cell, detail=news + verdict)
    else:
        yield from _leak_changes(old, new)
        for figure in old.figures:
            yield from _figure_changes(old, new, figure, limits)


def _without_figures(old: Result | None, new: Result) -> Iterator[Change]:
    why, before = formatting.why_no_figures(new), old.status if old else None
    if before == new.status:
        if before == "failed":
            yield Change("remark", new.cell, detail=f"as before, {why}")
    elif new.status == "failed" or before == "ok":
        yield Change("vanished" if new.status == "skipped" else "fails", new.cell, detail=why)
    else:
        yield Change("remark", new.cell, detail=why if old else f"new cell; {why}")


def _leak_changes(old: Result, new: Result) -> Iterator[Change]:
    """A place is known by its function, since lines move with every edit."""
    if not (old.leaks and new.leaks):
        if old.leaks or (new.leaks and new.leaks.verdict == "leaks"):
            tested = "the base had" if old.leaks else "it leaks, but only the new result had"
            yield Change("remark", new.cell, detail=f"{tested} the leak test; not compared")
        return
    for operation, why in new.leaks.unexamined.items():
        if operation not in old.leaks.unexamined:
            yield Change("leaks", new.cell, operation, detail=f"it was not examined: {why}")
    reviewed = {(finding.kind, finding.function) for finding in old.leaks.accepted}
    for (kind, function), reason in {
        (f.kind, f.function): f.reason for f in new.leaks.accepted
    }.items():
        if (kind, function) not in reviewed:
            yield Change(
                "remark", new.cell, detail=f"newly accepts a {kind} in {function}: {reason}"
            )
    known = {(f.operation, f.kind, f.function, f.affects_timing) for f in old.leaks.findings}
    for finding in new.leaks.findings:
        place = finding.operation, finding.kind, finding.function, finding.affects_timing
        if place not in known:
            known.add(place)
            line = f" at {finding.line}" if finding.line else ""
            detail = f"secret-dependent {finding.kind} in {finding.function}{line}"
            if finding.affects_timing:
                yield Change("leaks", new.cell, finding.operation, detail=detail)
            else:
                detail += ", which does not affect timing on this chip"
                yield Change("remark", new.cell, finding.operation, detail=detail)


def _figure_changes(old: Result, new: Result, was: Figure, limits: Limits) -> Iterator[Change]:
    operation, metric = was.operation, was.metric
    now = new.figure(operation, metric)
    if metric == RESIDUE:  # it moves with every spill of a register, and is no failure
        if now and (now.value > was.value):
            detail = f"it grew from {was.value:,} to {now.value:,} bytes. {now.note or ''}"
            yield Change("remark", new.cell, operation, metric, detail.strip())
        return
    if not now:
        detail = f"it was {formatting.exact(was.value)}"
        yield Change("vanished", new.cell, operation, metric, detail)
        return
    limit = limits.percent(was)
    worse = is_worse(metric, was.value, now.value, limit)
    if not worse and not is_worse(metric, now.value, was.value, limit):
        return
    kind: Kind = _worse_kind(metric) if worse else "better"
    p_value, detail = None, ""
    if is_noisy(was):
        p_value = chance(was, now, limit) if worse else chance(now, was, limit)
        # If the very same image ran, the machine has drifted, however sure the test is.
        same_image = old.provenance.image and old.provenance.image == new.provenance.image
        if same_image or p_value > limits.significance:
            if not worse:
                return
            kind, p_value = "unsure", None if same_image else p_value
            detail = "same image" if same_image else ""
    functions = _functions(old, new, operation, worse) if metric in TIME_METRICS else ()
    moved = Movement(was.value, now.value, now.method, float(limit), p_value, functions)
    yield Change(kind, new.cell, operation, metric, detail, moved)


def _worse_kind(metric: str) -> Kind:
    if metric in (*TIME_METRICS, *MORE_IS_BETTER) or metric.endswith("_cycles"):
        return "slower"
    return "deeper" if metric == "stack_bytes" else "larger"


def _functions(old: Result, new: Result, operation: str, grew: bool) -> tuple[tuple[str, int], ...]:
    if operation not in old.profiles or operation not in new.profiles:
        return ()
    before, after = (
        Counter({share.function: share.own for share in shares(result.profiles[operation])})
        for result in (old, new)
    )
    moved = (after - before if grew else before - after).most_common()
    return tuple((name, time if grew else -time) for name, time in moved)
