"""Compares the traces of one operation, and tells the causes of a difference from its effects.

A meter sums up each site, which is one instruction under one chain of calls, as how often it ran
and a hash of where it went or what it addressed. Runs are alike exactly when all their sites are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

Chain = tuple[str, ...]
Kind = Literal["branch", "address", "instruction"]


class Site(NamedTuple):
    """An instruction, and the calls that led to it, outermost first."""

    chain: Chain
    pc: int
    kind: Kind


class Summary(NamedTuple):
    """What a site did in one run."""

    runs: int
    digest: int
    lowest: int
    highest: int


@dataclass(frozen=True)
class Trace:
    """One run of an operation."""

    calls: dict[Chain, int]
    sites: dict[Site, Summary]

    @classmethod
    def from_report(cls, chains: Sequence[Chain], report: dict[str, Any]) -> Self:
        """From a meter's report, given the chain of each of its nodes."""
        return cls(
            dict(zip(chains, report["calls"], strict=True)),
            {
                Site(chains[node], pc, kind): Summary(*rest)
                for node, kind, pc, *rest in report["sites"]
            },
        )


class Comparison:
    """Holds the first trace and how the others differ from it, however many they are."""

    def __init__(self, first: Trace) -> None:
        self._first = first
        self._variable_time = {site for site in first.sites if site.kind == "instruction"}
        self._called_unequally: set[Chain] = set()
        self._run_unequally: set[Site] = set()
        self._other_values: set[Site] = set()
        self._values: dict[Site, set[int]] = {}

    def add(self, trace: Trace) -> None:
        """Compare one more run."""
        calls = self._first.calls.items() ^ trace.calls.items()
        self._called_unequally.update(chain for chain, _ in calls)
        for site, summary in self._first.sites.items() ^ trace.sites.items():
            if site.kind == "instruction":
                self._variable_time.add(site)
                continue
            before, now = self._first.sites.get(site), trace.sites.get(site)
            as_often = before and now and before.runs == now.runs
            (self._other_values if as_often else self._run_unequally).add(site)
            self._values.setdefault(site, set()).update((summary.lowest, summary.highest))

    def causes(self) -> list[Site]:
        """The sites to report. A secret branch changes how often everything under it runs: those
        sites are its effects, and are left out."""
        branches = {
            site
            for site in self._run_unequally | self._other_values
            if site.kind == "branch"
            and len(self._values[site]) > 1
            and (site in self._other_values or site.chain not in self._called_unequally)
        }
        branching = {site.chain for site in branches}
        unexplained = {
            site
            for site in self._run_unequally
            if not any(site.chain[: depth + 1] in branching for depth in range(len(site.chain)))
        }
        return sorted(branches | self._other_values | unexplained | self._variable_time)
