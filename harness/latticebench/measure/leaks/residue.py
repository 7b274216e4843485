"""The secret-derived bytes that an operation leaves on the stack and in registers."""

from latticebench.device.labels import SECRETS
from latticebench.measure.leaks.following import Followed, origins
from latticebench.results.schema import RESIDUE, Figure, Method


class Residue:
    """The most that any of one operation's runs left."""

    def __init__(self) -> None:
        self._bytes = 0
        # For each buffer: how many of its secret bytes were left as they are, and how many it has.
        self._copies: dict[str, tuple[int, int]] = {}

    def add(self, done: Followed) -> None:
        """One more run."""
        assert done.run.reading
        left = done.run.reading.fields["residue"]
        self._bytes, copied = max(self._bytes, len(left)), origins(left)
        for name, labels in (done.labels.inputs | done.labels.outputs).items():
            secret = origins([label for label in labels if label & SECRETS])
            if secret & copied:
                now = len(secret & copied), len(secret)
                self._copies[name] = max(now, self._copies.get(name, now))

    def figure(self, operation: str, method: Method) -> Figure:
        """Its note says which secrets are among them."""
        parts = [
            f"all of `{name}`"
            if left == size
            else f"{left:,} of the {size:,} secret bytes of `{name}`"
            for name, (left, size) in self._copies.items()
        ]
        note = f"Among them: {'; '.join(parts)}." if parts else None
        return Figure(
            operation=operation, metric=RESIDUE, method=method, samples=[self._bytes], note=note
        )
