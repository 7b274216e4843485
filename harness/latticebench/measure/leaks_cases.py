"""The inputs of the leak test: secrets that differ, under public inputs that do not."""

from collections.abc import Callable, Iterator
from itertools import count, cycle

from latticebench.catalog.recipe import Recipe
from latticebench.catalog.schemes import Z_BYTES, Frodo, RingLwe
from latticebench.device.coins import Generator
from latticebench.device.device import Device
from latticebench.device.session import Buffer, Flag, Inputs
from latticebench.measure.trial import flipped, seeded

Outputs = dict[str, bytes]
# Compares as many of an operation's endless cases as it sees fit, and returns their outputs.
Compare = Callable[[str, Iterator[Inputs]], list[Outputs]]

_COMPLEMENT = bytes(range(255, -1, -1))


def _secret(label: str, number: int, length: int) -> bytes:
    """Each odd-numbered secret is the complement of the one before, so two flip every bit."""
    value = seeded(f"leaks {label} {number // 2}", length)
    return value.translate(_COMPLEMENT) if number % 2 else value


def _fill(buffer: Buffer, operation: str, number: int) -> bytes | Generator:
    label, requests = f"{operation} {buffer.name}", count()
    if buffer.flags & Flag.RANDOM:
        return lambda length: _secret(f"{label} {next(requests)}", number, length)
    return _secret(label, number, buffer.size)


def _secrets(device: Device, operation: str, **public: bytes) -> Iterator[Inputs]:
    """Every input that is not given is a secret."""
    buffers = [buffer for buffer in device.operations[operation] if buffer.flags & Flag.IN]
    for number in count():
        yield {b.name: public.get(b.name) or _fill(b, operation, number) for b in buffers}


def _keys_under_one_matrix(scheme: Frodo) -> Iterator[Inputs]:
    for number in count():
        secret = _secret("keygen", number, scheme.secret_bytes + scheme.seed_bytes)
        yield {"coins": secret + seeded("leaks z", Z_BYTES)}


def _altered(recipe: Recipe, ct: bytes) -> Iterator[bytes]:
    """With one bit flipped: at the start and the end of each part, and then anywhere."""
    places = [0, len(ct) - 1]
    if isinstance(p := recipe.scheme, Frodo):
        c2, tail = p.log_q * p.n, p.log_q * (p.n + 8)
        places += [c2 - 1, c2] + [tail - 1, tail] * (tail < len(ct))
    for number in count():
        anywhere = int.from_bytes(seeded(f"leaks place {number}", 4)) % len(ct)
        at = places[number] if number < len(places) else anywhere
        yield flipped(ct, at, 1 << number % 8)


def _ciphertexts(recipe: Recipe, sks: list[bytes], cts: list[bytes]) -> Iterator[Inputs]:
    """All of `cts` are valid under the first key. An invalid case always comes second."""
    kinds: list[Iterator[Inputs]] = [({"sk": sks[0], "ct": ct} for ct in cycle(cts))]
    if sks[1:]:
        kinds.append({"sk": sk, "ct": cts[0]} for sk in cycle(sks[1:]))
    # Ring-LWE rejects nothing but a malformed ciphertext, and that in the open.
    if not isinstance(recipe.scheme, RingLwe):
        kinds += 2 * [({"sk": sks[0], "ct": ct} for ct in _altered(recipe, cts[0]))]
    return map(next, cycle(kinds))


def exercise(recipe: Recipe, device: Device, compare: Compare) -> None:
    """Hand each operation's cases to `compare`. Each operation works on the outputs of the last."""
    scheme = recipe.scheme
    if recipe.external:
        # Which of its coins end up public is unknown, so its key generation cannot be compared.
        keys = [device.run("keygen", next(_secrets(device, "keygen"))).reply.outputs]
    elif isinstance(scheme, Frodo):
        keys = compare("keygen", _keys_under_one_matrix(scheme))
    else:
        keys = compare("keygen", _secrets(device, "keygen"))
    send, receive = ("encrypt", "decrypt") if isinstance(scheme, RingLwe) else ("encaps", "decaps")
    sent = compare(send, _secrets(device, send, pk=keys[0]["pk"]))
    compare(receive, _ciphertexts(recipe, [key["sk"] for key in keys], [s["ct"] for s in sent]))
