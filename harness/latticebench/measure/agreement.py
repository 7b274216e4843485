"""Implementations of one scheme must give the same bytes for the same coins."""

from collections.abc import Sequence

from latticebench.names import Cell
from latticebench.results.schema import STANDARD, Problem, Result


def _difference(one: Result, other: Result) -> str | None:
    """The first answer in which they differ. The slower one may have given fewer."""
    if (STANDARD in one.answers) != (STANDARD in other.answers):
        return "`pk`"
    for name, digests in one.answers.items():
        if any(a != b for a, b in zip(digests, other.answers.get(name, []), strict=False)):
            return "`pk`" if name == STANDARD else name
    return None


def _failed(result: Result, message: str) -> Result:
    """With only the fields that a result without figures has."""
    kept = {*Cell._fields, "variant", "core", "api", "family", "operations", "caveats"}
    kept |= {"conditions", "provenance", "notes"}
    problem = Problem(kind="disagreement", message=message)
    return Result(**result.model_dump(include=kept), status="failed", problem=problem)


def _passed(result: Result, check: str) -> Result:
    return result.model_copy(update={"checks": [*result.checks, check]})


def _against_reference(result: Result, reference: Result) -> Result:
    name = f"the reference ({reference.scheme} {reference.implementation})"
    if what := _difference(result, reference):
        return _failed(result, f"its {what} differs from that of {name}")
    is_itself = result.provenance.image == reference.provenance.image
    return result if is_itself else _passed(result, f"agreement with {name}")


def _against_peers(result: Result, peers: Sequence[Result]) -> Result:
    if STANDARD in result.answers or not peers:
        return result
    for peer in sorted(peers, key=lambda peer: (STANDARD not in peer.answers, peer.cell)):
        if what := _difference(result, peer):
            advice = "; --reference names the folder that is right"
            if STANDARD in peer.answers:
                advice = f", which is {peer.answers[STANDARD][0]}"
            return _failed(result, f"its {what} differs from that of {peer.cell}{advice}")
    others = {peer.implementation for peer in peers} - {result.implementation}
    whom = ", ".join(sorted(others)) or "its other builds"
    return _passed(result, f"agreement with {whom}")


def judged(results: Sequence[Result], reference: Result | None) -> list[Result]:
    """The results of one scheme that have answers, in the same order. Where two differ and nothing
    says which is right, both fail."""
    if reference:
        return [_against_reference(result, reference) for result in results]
    return [_against_peers(r, [peer for peer in results if peer is not r]) for r in results]
