"""Where an operation's time goes, from folded stacks: call chain -> time in its last function."""

import operator
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from latticebench.catalog.apis import apis
from latticebench.names import HASHING
from latticebench.presentation.formatting import metric_name
from latticebench.results.schema import TIME_METRICS, Result

Stacks = Mapping[str, int]


@dataclass(frozen=True)
class Share:
    """One function's time, summed over all the chains that reach it."""

    function: str
    own: int
    total: int


@cache
def _entry() -> re.Pattern[str]:
    """Matches the names that an API's header declares, with the prefix that they were given."""
    names = (name for api in apis().values() for name in api.header_names.values())
    return re.compile(f"(.*?)(?:{'|'.join(names)})")


def hashing_flags(chain: list[str]) -> list[bool]:
    """For each function of a chain, whether it is hashing or runs under a function that is."""
    # A namespace such as PQCLEAN_FRODOKEM640AES_CLEAN_ says nothing of what a function does.
    namespace = next((entry[1] for entry in map(_entry().match, chain) if entry), "")
    named = (bool(HASHING.search(name.removeprefix(namespace))) for name in chain)
    return list(accumulate(named, operator.or_))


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
