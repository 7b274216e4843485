"""A KEM's inputs for the leak test."""

from collections.abc import Iterator
from itertools import count

from latticebench.catalog.schemes import Scheme
from latticebench.device.device import Device
from latticebench.device.session import Inputs
from latticebench.measure.leaks.inputs import Compare, decryptions, in_turn, secret, secret_inputs
from latticebench.measure.trial import flipped, seeded


def _key_coins(device: Device, public_bytes: int) -> Iterator[Inputs]:
    (size,) = (buffer.size for buffer in device.operations["keygen"] if buffer.name == "coins")
    public = seeded("leaks z", public_bytes)
    for number in count():
        yield {"coins": secret("keygen", number, size - public_bytes) + public}


def _altered(scheme: Scheme, sk: bytes, ct: bytes) -> Iterator[Inputs]:
    """With one bit flipped: at the start and the end of each part, and then anywhere."""
    places = [0, len(ct) - 1]
    for start in scheme.ciphertext_parts:
        places += [start - 1, start]
    for number in count():
        anywhere = int.from_bytes(seeded(f"leaks place {number}", 4)) % len(ct)
        at = places[number] if number < len(places) else anywhere
        yield {"sk": sk, "ct": flipped(ct, at, 1 << number % 8)}


def exercise(scheme: Scheme, device: Device, compare: Compare) -> None:
    """Hand each operation's cases to `compare`. Each operation works on the outputs of the last."""
    if scheme.public_coin_bytes is None:
        # Which of its coins end up public is unknown, so its key generation cannot be compared.
        keys = [device.run("keygen", next(secret_inputs(device, "keygen"))).reply.outputs]
    else:
        keys = compare("keygen", _key_coins(device, scheme.public_coin_bytes))
    sent = compare("encaps", secret_inputs(device, "encaps", pk=keys[0]["pk"]))
    altered = _altered(scheme, keys[0]["sk"], sent[0]["ct"])
    # So that even two cases include an invalid one, the second is never valid.
    compare("decaps", in_turn([*decryptions(keys, sent), altered, altered]))
