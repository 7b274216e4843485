"""Finding the part of a stranger's secret key from which it makes rejection secrets: the part that
changes what an invalid ciphertext gives, and not what a valid one gives."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from latticebench.apis.kem.exchange import Exchange
from latticebench.errors import CellError
from latticebench.measure.spare import Spare
from latticebench.measure.trial import Trial, flipped, stream

# A key of 16 bytes holds a whole block, wherever it starts.
BLOCK = 8
# A block may lie across the edge of something, but then one of its halves does not.
HALF = BLOCK // 2
# The search gets this many instructions, and at least so many blocks.
SEARCH_INSTRUCTIONS = 2_000_000_000
LEAST_BLOCKS = 12
MAX_CRASHES = 8


@dataclass(frozen=True)
class RejectionKey:
    """One byte of it, and the bits of that byte which are in use."""

    byte: int
    bits: list[int]


def _blocks(mine: Exchange, other: Exchange) -> list[int]:
    """Where a block starts that is secret: it differs from key to key, and is neither a copy nor a
    hash of the public key. Plain coins come first, and then what lies near an edge."""
    sk, pk, coins = mine.sk, mine.pk, mine.coins("keygen")
    fixed = (hashlib.new(name, pk) for name in ("sha256", "sha512", "sha3_256", "sha3_512"))
    public = [pk, *(each.digest() for each in fixed)]
    public += [xof(pk).digest(64) for xof in (hashlib.shake_128, hashlib.shake_256)]
    known = {text[i : i + HALF] for text in public for i in range(min(len(text), len(sk)))}
    edges = [0, len(sk), *([sk.find(pk), sk.find(pk) + len(pk)] if pk in sk else [])]

    def is_secret(at: int) -> bool:
        halves = (slice(start, start + HALF) for start in (at, at + HALF))
        return all(sk[half] != other.sk[half] and sk[half] not in known for half in halves)

    def priority(at: int) -> tuple[bool, int]:
        return sk[at : at + BLOCK] not in coins, min(abs(at + HALF - edge) for edge in edges)

    return sorted(filter(is_secret, range(0, len(sk) - BLOCK + 1, BLOCK)), key=priority)


class _Search:
    """Each try puts some bytes of another key into this one, which keeps most keys well formed."""

    def __init__(
        self, spare: Spare, mine: Exchange, other: Exchange, invalid: dict[bytes, bytes]
    ) -> None:
        self.spare, self.mine, self.other, self.invalid = spare, mine, other, invalid

    def _secret(self, ct: bytes, at: int, length: int) -> bytes | None:
        sk = self.mine.sk[:at] + self.other.sk[at : at + length] + self.mine.sk[at + length :]
        outputs = self.spare.outputs("decaps", {"sk": sk, "ct": ct})
        return outputs["ss"] if outputs else None

    def affects_valid(self, at: int, length: int = BLOCK) -> bool:
        return self._secret(self.mine.ct, at, length) != self.mine.ss

    def affects_invalid(self, at: int, length: int = BLOCK) -> bool:
        cases = self.invalid.items()
        return any(self._secret(ct, at, length) not in (None, ss) for ct, ss in cases)

    def while_healthy(self, blocks: Sequence[int]) -> Iterator[int]:
        for at in blocks:
            crashes = self.spare.crashes
            if len(crashes) >= MAX_CRASHES or any(crash.kind == "hang" for crash in crashes):
                return
            yield at

    def key_in(self, at: int) -> RejectionKey | None:
        used = 0
        for place in range(at, at + BLOCK):
            used |= self.mine.sk[place] ^ self.other.sk[place]
        for place in range(at, at + BLOCK):
            if self.affects_invalid(place, 1):
                return RejectionKey(place, [bit for bit in range(8) if used >> bit & 1])
        return None

    def is_seed(self, at: int) -> bool | None:
        """Whether a block is coins from which the public key comes; None if it is not coins."""
        coins = self.mine.coins("keygen")
        if (start := max(coins.find(self.mine.sk[i : i + HALF]) for i in (at, at + HALF))) < 0:
            return None
        for place in range(start, start + HALF):
            coins = flipped(coins, place, 0xFF)
        keys = self.spare.outputs("keygen", {"coins": stream("more coins", coins)})
        return not keys or keys["pk"] != self.mine.pk


def _dead_block(search: _Search, idle: list[int], busy: list[int], *, complete: bool) -> int | None:
    """Of the blocks that affect nothing, one that can only be meant as a rejection key."""
    derived = []
    for at in idle:
        if (is_seed := search.is_seed(at)) is False:
            return at
        if is_seed is None:
            derived.append(at)
    # These may be left over from key generation, if there is any other sign of rejection: a block
    # that only a valid ciphertext needs.
    if derived and complete and all(map(search.affects_invalid, busy)):
        return derived[0]
    return None


def find_rejection_key(
    trial: Trial, mine: Exchange, other: Exchange, invalid: dict[bytes, bytes]
) -> RejectionKey | None:
    """`invalid` has a few altered ciphertexts, with what they gave. It is a failure if there is a
    rejection key that affects none of them."""
    blocks = _blocks(mine, other)
    cost = trial.instructions("decaps")
    number = max(LEAST_BLOCKS, SEARCH_INSTRUCTIONS // cost) if cost else len(blocks)
    idle, busy = list[int](), list[int]()
    with Spare(trial.device) as spare:
        if not spare.exists:
            return None
        search = _Search(spare, mine, other, invalid)
        for at in search.while_healthy(blocks[:number]):
            if search.affects_valid(at):
                busy.append(at)
            elif not search.affects_invalid(at):
                idle.append(at)
            elif key := search.key_in(at):
                return key
        dead = _dead_block(search, idle, busy, complete=len(idle) + len(busy) == len(blocks))
    if dead is None:
        return None
    message = (
        f"bytes {dead:,} to {dead + BLOCK - 1:,} of `sk` look like a rejection key, and affect"
        " nothing: no altered ciphertext's secret depends on them"
    )
    raise CellError("never rejects", message, operation="decaps")


def has_second_secret(
    trial: Trial, mine: Exchange, other: Exchange, invalid: dict[bytes, bytes]
) -> bool:
    """Whether some coins in the key change what valid and rejected ciphertexts give alike, as a
    hybrid's Diffie-Hellman key does. A decryption key changes only the first."""
    coins = mine.coins("keygen")
    blocks = [at for at in _blocks(mine, other) if mine.sk[at : at + BLOCK] in coins]
    with Spare(trial.device) as spare:
        search = _Search(spare, mine, other, invalid)
        tried = search.while_healthy(blocks[: 2 * LEAST_BLOCKS])
        return any(search.affects_invalid(at) and search.affects_valid(at) for at in tried)
