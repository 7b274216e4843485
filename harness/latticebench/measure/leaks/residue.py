"""The secret-derived bytes that an operation leaves on the stack and in registers."""

from collections.abc import Sequence

from latticebench.device.labels import SECRETS
from latticebench.measure.leaks.following import Followed, origins
from latticebench.results.schema import RESIDUE, Figure, Method


def _residue(done: Followed) -> Sequence[int]:
    assert done.run.reading
    return list(done.run.reading.fields["residue"])


def _copies(done: Followed) -> dict[str, tuple[int, int]]:
    """For each buffer: how many of its secret bytes are left as they are, and how many it has."""
    left, found = origins(_residue(done)), {}
    for name, labels in (done.labels.inputs | done.labels.outputs).items():
        secret = origins([label for label in labels if label & SECRETS])
        if secret & left:
            found[name] = len(secret & left), len(secret)
    return found


def residue_figure(runs: Sequence[Followed], method: Method) -> Figure:
    """Of the run that left most. Its note says which secrets are among them."""
    copies: dict[str, tuple[int, int]] = {}
    for done in runs:
        copies |= {name: max(n, copies.get(name, n)) for name, n in _copies(done).items()}
    parts = [
        f"all of `{name}`" if left == size else f"{left:,} of the {size:,} secret bytes of `{name}`"
        for name, (left, size) in copies.items()
    ]
    return Figure(
        operation=runs[0].operation,
        metric=RESIDUE,
        method=method,
        samples=[max(len(_residue(done)) for done in runs)],
        note=f"Among them: {'; '.join(parts)}." if parts else None,
    )
