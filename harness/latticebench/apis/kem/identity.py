"""Which standard scheme someone else's KEM is, if any."""

from latticebench.catalog.schemes import ExternalScheme, Scheme, standards
from latticebench.errors import CellError
from latticebench.measure.trial import Trial

_RENAME = "; if it is a scheme of your own, give it another name"


def _sizes(trial: Trial) -> dict[str, int]:
    sizes = trial.sizes("encaps") | trial.sizes("decaps")
    return {name: sizes[name] for name in ("pk", "sk", "ct", "ss")}


def _wrong_size(trial: Trial, claimed: list[Scheme], alike: list[Scheme]) -> CellError:
    sizes = _sizes(trial)
    p = max(claimed, key=lambda p: len(p.sizes.items() & sizes.items()))
    name = next(name for name in sizes if sizes[name] != p.sizes[name])
    message = f"its `{name}` has {sizes[name]:,} bytes, and {p.name}'s has {p.sizes[name]:,}"
    if alike and sizes["ct"] != p.sizes["ct"]:
        message = f"a {sizes['ct']:,}-byte ciphertext is {alike[0].name}'s, not {p.name}'s"
    return CellError("wrong size", message + _RENAME)


def candidates(trial: Trial, scheme: ExternalScheme) -> list[Scheme]:
    """The standards whose sizes it has. They must suit each name by which it claims one."""
    found = [p for p in standards() if p.api == scheme.api and p.has_sizes(_sizes(trial))]
    for claimed in scheme.claims:
        if not set(claimed) & set(found):
            raise _wrong_size(trial, list(claimed), found)
        found = [p for p in found if p in claimed]
    return found


def identify(trial: Trial, scheme: ExternalScheme, alike: list[Scheme]) -> Scheme | None:
    """The candidate whose public key it makes."""
    standard = next((p for p in alike if p.checks.gives_known_key(trial, p)), None)
    if scheme.claims and not standard:
        names = " or ".join(p.name for p in alike)
        message = f"its name says {names}, and `pk` is not the known answer{_RENAME}"
        raise CellError("wrong answer", message, operation="keygen")
    return standard
