"""Where an operation's time goes, from folded stacks: call chain -> time in its last function."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from latticebench.analysis.escaping import one_line
from latticebench.analysis.formatting import metric_name
from latticebench.names import HASHING
from latticebench.results.schema import TIME_METRICS, Result

Stacks = Mapping[str, int]

_ENTRY = "crypto_kem_"


@dataclass(frozen=True)
class Share:
    """One function's time, summed over all the chains that reach it."""

    function: str
    own: int
    total: int


def hashing_flags(chain: list[str]) -> list[bool]:
    """For each function of a chain, whether it is hashing or runs under a function that is."""
    # A namespace such as PQCLEAN_FRODOKEM640AES_CLEAN_ says nothing of what a function does.
    namespace = next((name.partition(_ENTRY)[0] for name in chain if _ENTRY in name), "")
    named = (bool(HASHING.search(name.removeprefix(namespace))) for name in chain)
    return list(accumulate(named, max))


def hashing_share(stacks: Stacks) -> float:
    """The fraction of the time that goes to symmetric cryptography."""
    hashing = sum(time for chain, time in stacks.items() if hashing_flags(chain.split(";"))[-1])
    return hashing / (sum(stacks.values()) or 1)


def shares(stacks: Stacks) -> list[Share]:
    """Every function that took time, the largest own time first."""
    own: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for chain, time in stacks.items():
        functions = chain.split(";")
        own[functions[-1]] += time
        total.update(dict.fromkeys(functions, time))
    found = (Share(function, own[function], time) for function, time in total.items() if time)
    return sorted(found, key=lambda share: (-share.own, -share.total, share.function))


def time_unit(result: Result, operation: str) -> str:
    """What a profile's time is, with its method: `modelled cycles`."""
    figure = next(filter(None, (result.figure(operation, metric) for metric in TIME_METRICS)))
    return f"{figure.method} {metric_name(figure.metric)}"


def table(result: Result, operation: str, top: int = 0) -> str:
    """One operation as plain text: its `top` functions by own time, or all of them."""
    stacks = result.profiles[operation]
    whole = sum(stacks.values())
    rows = shares(stacks)
    shown, rest = (rows[:top], rows[top:]) if top else (rows, [])
    width = max(len(f"{whole:,}"), len("total"))

    def amount(time: int) -> str:
        return f"{time:>{width},} {time / whole:>6.1%}"

    lines = [
        one_line(f"{result.cell} {operation}: {whole:,} {time_unit(result, operation)}, ")
        + f" {hashing_share(stacks):.1%} hashing",
        f"  {'own':>{width}} {'':6}  {'total':>{width}} {'':6}  function",
        *(f"  {amount(row.own)}  {amount(row.total)}  {one_line(row.function)}" for row in shown),
    ]
    if rest:
        others = amount(sum(row.own for row in rest))
        lines.append(f"  {others}  {'':{len(others)}}  ({len(rest)} more)")
    return "\n".join(lines)
