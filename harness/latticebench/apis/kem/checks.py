"""Someone else's KEM: round trips, altered ciphertexts, and what known answers there are."""

from latticebench.catalog.schemes import ExternalScheme, Scheme, schemes
from latticebench.device.coins import Generator
from latticebench.errors import CellError
from latticebench.measure.trial import Trial, flipped, seeded
from latticebench.models import drbg
from latticebench.names import matches

ROUND_TRIPS = 3


def _round_trip(trial: Trial, case: str, coins: Generator) -> dict[str, bytes]:
    keys = trial.run(case, "keygen", {"coins": coins}, {})
    sent = trial.run(case, "encaps", {"pk": keys["pk"], "coins": coins}, {})
    if trial.run(case, "decaps", {"sk": keys["sk"], "ct": sent["ct"]}, {})["ss"] != sent["ss"]:
        message = f"it does not give the secret that encapsulation gave ({case})"
        raise CellError("unequal secrets", message, operation="decaps")
    return keys | sent


def _altered(ct: bytes, scheme: ExternalScheme) -> dict[str, bytes]:
    """Without chosen-ciphertext security, a small change may well decrypt to the same message."""
    if not scheme.cca:
        return {"every byte": seeded("ciphertext", len(ct))}
    # The last byte may end in unused bits, at either end of it.
    flips = {"first": (0, 1), "middle": (len(ct) // 2, 0x80), "last": (len(ct) - 1, 0xFF)}
    return {f"its {name} byte": flipped(ct, *flip) for name, flip in flips.items()}


def _check_rejection(trial: Trial, scheme: ExternalScheme, entry: dict[str, bytes]) -> None:
    for change, ct in _altered(entry["ct"], scheme).items():
        inputs = {"sk": entry["sk"], "ct": ct}
        ss = trial.run(change, "decaps", inputs, {}, sample=False, may_fail=True)["ss"]
        if ss == entry["ss"] and trial.runs["decaps"][-1].reply.status == 0:
            message = f"a ciphertext with {change} changed gives the same secret"
            if scheme.cca:
                message += "; if it is only CPA-secure, say so in META.yml's claimed-security"
            raise CellError("altered ciphertext accepted", message, operation="decaps")
    trial.passed("altered ciphertexts")


def _identify(trial: Trial, scheme: ExternalScheme) -> Scheme | None:
    """The built-in scheme that this is: told by its sizes, since names have changed meaning, and
    then by its public key."""
    sizes = trial.sizes("encaps") | trial.sizes("decaps")
    known = [p for p in schemes().values() if p.api == scheme.api and p.has_known_answers]
    alike = [p for p in known if p.sizes.items() <= sizes.items()]
    named = [name for name in schemes() if matches(scheme.name, [name])]
    if named and alike and named[0] not in [p.name for p in alike]:
        message = f"a {sizes['ct']:,}-byte ciphertext is {alike[0].name}'s, not {named[0]}'s"
        raise CellError("wrong size", message)
    for p in alike:
        if p.checks.gives_known_key(trial, p):
            return p
    if alike:
        names = " or ".join(p.name for p in alike)
        message = f"it has the sizes of {names}, but not their known answer for `pk`"
        raise CellError("wrong answer", message, operation="keygen")
    return None


def verify(trial: Trial, scheme: ExternalScheme) -> None:
    """The coins are those of NIST's known-answer files."""
    standard = _identify(trial, scheme)
    seeds = drbg.known_answer_seeds(1 if standard else ROUND_TRIPS)
    entries = [
        _round_trip(trial, f"round trip {i}", drbg.Drbg(s).request) for i, s in enumerate(seeds)
    ]
    if len({entry["ss"] for entry in entries}) < len(entries):
        raise CellError("wrong answer", "other coins give the same secret", operation="encaps")
    trial.passed("round trips")
    if scheme.nistkat_sha256:
        found = drbg.sha256(drbg.entry_text(0, seeds[0], **entries[0]))
        if found != scheme.nistkat_sha256:
            message = f"nistkat-sha256 is {found}, and META.yml says {scheme.nistkat_sha256}"
            raise CellError("wrong answer", message)
        trial.passed("nistkat-sha256")
    if standard:
        # pqm4's assembly may take it that buffers are aligned.
        standard.checks.verify_kem(trial, standard, misalign=False)
        trial.identified = standard
        trial.passed(f"identified as {standard.name}")
    else:
        _check_rejection(trial, scheme, entries[0])
