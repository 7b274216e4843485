"""That a KEM rejects altered ciphertexts, when its rejection secrets are unknown.

Another secret shows nothing, since many KEMs hash the ciphertext into it. A ciphertext is rejected
if it gives an error, a fixed secret, or a secret that depends on the rejection key.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from latticebench.apis.kem.exchange import Exchange
from latticebench.apis.kem.positions import Flip, coverage, low_flips, other_bits
from latticebench.apis.kem.rejection_key import RejectionKey, find_rejection_key
from latticebench.catalog.schemes import Scheme
from latticebench.errors import CellError
from latticebench.measure.trial import Trial, flipped, seeded, stream

# However slow a KEM is.
LEAST_POSITIONS = 8
# A bit that is the same in so many ciphertexts is padding.
PADDING_SAMPLES = 32

NOT_SHOWN = (
    "Rejection could not be shown either way: altered ciphertexts give other secrets, but no"
    " error, and no part of `sk` was found to be a rejection key."
)


def _accepted(message: str) -> CellError:
    return CellError("altered ciphertext accepted", message, operation="decaps")


def _first_secret(trial: Trial, entry: Exchange, ct: bytes) -> bytes | None:
    """Of a run that is kept, so that its stack counts."""
    inputs = {"sk": entry.sk, "ct": ct}
    ss = trial.run("rejection", "decaps", inputs, {}, sample=False, may_fail=True)["ss"]
    return None if trial.runs["decaps"][-1].reply.status else ss


def check_other_ciphertext(trial: Trial, entry: Exchange) -> None:
    """Without chosen-ciphertext security, a small change may well decrypt to the same message."""
    if _first_secret(trial, entry, seeded("ciphertext", len(entry.ct))) == entry.ss:
        raise _accepted("a ciphertext with every byte changed gives the same secret")
    trial.passed("a wholly other ciphertext")
    trial.remark("It claims only CPA security, so rejection was not checked.")


class _Judge:
    """Learns from its first flips how the KEM rejects, and then holds every flip to that."""

    def __init__(self, trial: Trial, entry: Exchange, other: Exchange, flips: list[Flip]) -> None:
        self.trial, self.entry = trial, entry
        self._secrets = {flips[0]: _first_secret(trial, entry, flips[0].alter(entry.ct))}
        secrets = [self._secret(flip) for flip in flips]
        usual, times = Counter(secrets).most_common(1)[0]
        self.is_explicit = usual != entry.ss and times > max(1, len(flips) // 2)
        self._refusals = {None, usual} if self.is_explicit else {None}
        self.key: RejectionKey | None = None
        if unclear := [
            (flip.alter(entry.ct), ss)
            for flip, ss in zip(flips, secrets, strict=True)
            if ss and ss not in {entry.ss, *self._refusals}
        ]:
            few = dict(unclear[at] for at in (0, len(unclear) // 2, -1))
            try:
                self.key = find_rejection_key(trial, entry, other, few)
            except CellError as error:
                # A KEM that refuses most changes needs no rejection key.
                if not (self.is_explicit and error.kind == "never rejects"):
                    raise

    def _run(self, flip: Flip, sk: bytes) -> bytes | None:
        reply = self.trial.device.run("decaps", {"sk": sk, "ct": flip.alter(self.entry.ct)}).reply
        return None if reply.status else reply.outputs["ss"]

    def _secret(self, flip: Flip) -> bytes | None:
        if flip not in self._secrets:
            self._secrets[flip] = self._run(flip, self.entry.sk)
        return self._secrets[flip]

    def fault(self, flip: Flip, *, whole_key: bool = False) -> str | None:
        """What shows that a flip is not rejected. Flips take turns at the bits of the rejection
        key, unless `whole_key` asks for all of them."""
        ss = self._secret(flip)
        if ss in self._refusals:
            return None
        if ss == self.entry.ss:
            return (
                "gives the same secret; if it is only CPA-secure, say so in META.yml's"
                " claimed-security"
            )
        if not (key := self.key):
            return "is not refused, as others are" if self.is_explicit else None

        def is_ignored(bit: int) -> bool:
            return self._run(flip, flipped(self.entry.sk, key.byte, 1 << bit)) == ss

        if not any(
            map(is_ignored, key.bits if whole_key else [key.bits[flip.byte % len(key.bits)]])
        ):
            return None
        ignored = list(filter(is_ignored, key.bits))
        where = f"the rejection key (byte {key.byte:,} of `sk`)"
        if ignored == key.bits:
            return f"gives a secret that does not depend on {where}, as other changes do"
        return f"gives a secret that depends on only some bits of {where}: is a mask wrong?"


class _Padding:
    """The bits that encapsulation never changes. Right code may ignore them."""

    def __init__(self, trial: Trial, entry: Exchange) -> None:
        self._more = self._ciphertexts(trial, entry)
        self._ct, self._seen = entry.ct, list[bytes]()

    @staticmethod
    def _ciphertexts(trial: Trial, entry: Exchange) -> Iterator[bytes]:
        for number in range(PADDING_SAMPLES):
            coins = stream(f"padding {number}")
            yield trial.device.run("encaps", {"pk": entry.pk, "coins": coins}).reply.outputs["ct"]

    def __contains__(self, flip: Flip) -> bool:
        while not any((ct[flip.byte] ^ self._ct[flip.byte]) >> flip.bit & 1 for ct in self._seen):
            if (ct := next(self._more, None)) is None:
                return True
            self._seen.append(ct)
        return False


def check_rejection(trial: Trial, layout: Scheme, entry: Exchange, other: Exchange) -> None:
    """`layout` says what is known of the ciphertext's parts and packing."""
    length = len(entry.ct)
    flips = low_flips(trial, layout, length, LEAST_POSITIONS)
    judge, padding = _Judge(trial, entry, other, flips), _Padding(trial, entry)

    def check(choices: Iterable[Flip], *, whole_key: bool = False) -> None:
        """The first of some flips that is not ignored as padding."""
        for flip in choices:
            if not (fault := judge.fault(flip, whole_key=whole_key)):
                return
            if flip not in padding:
                raise _accepted(f"a ciphertext with {flip} changed {fault}")
            trial.remark("It ignores changes to ciphertext bits that encapsulation never uses.")

    for flip in flips:
        others = (each for each in reversed(other_bits(flip)) if each not in padding)
        check(chain([flip], others))
    top, *rest = other_bits(flips[len(flips) // 2])
    for flip in (top, *rest) if len(flips) == length else (top,):
        check([flip], whole_key=True)
    tried = coverage(len(flips), length)
    if judge.key or judge.is_explicit:
        trial.passed(f"{'implicit' if judge.key else 'explicit'} rejection in {tried}")
    else:
        trial.passed(f"another secret for a change in {tried}")
        trial.remark(NOT_SHOWN)
