"""The leak test's outcome as plain text."""

from collections import defaultdict

from latticebench.names import Cell
from latticebench.presentation.escaping import one_line
from latticebench.results.schema import Finding, Leaks

_MEANINGS = {
    "branch": "where it goes depends on a secret",
    "address": "what it reads or writes depends on a secret",
    "instruction": "its time depends on operands, which the meter cannot see",
}
_HARMLESS = "; this chip has no cache, so that does not affect timing"


def describe(cell: Cell, leaks: Leaks) -> str:
    """The verdict, then each finding with the calls that reach it."""
    met = ", ".join(f"{operation} {count}" for operation, count in leaks.secrets.items())
    places: dict[str, list[Finding]] = defaultdict(list)
    for finding in leaks.findings:
        line = f" at {finding.line}" if finding.line else ""
        places[f"{finding.kind} in {finding.function}{line}"].append(finding)

    lines = [one_line(f"{cell}: {leaks.verdict} (secrets: {met})")]
    for place, findings in places.items():
        meaning = _MEANINGS[findings[0].kind] + ("" if findings[0].affects_timing else _HARMLESS)
        lines.append(f"  {one_line(place)}: {meaning}")
        lines += [
            f"    {one_line(f.operation)}: {one_line(' > '.join([*f.callers, f.function]))}"
            for f in findings
        ]
    if leaks.verdict == "addresses only":
        lines.append("  No finding affects timing: the cell counts as constant time on this chip.")
    return "\n".join(lines)
