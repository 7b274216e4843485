"""What an API's `secrets` module makes the leak test's inputs from: secrets that differ, under
public inputs that do not."""

from collections.abc import Callable, Iterator
from itertools import count, cycle

from latticebench.device.coins import Generator
from latticebench.device.device import Device
from latticebench.device.session import Buffer, Flag, Inputs
from latticebench.measure.trial import seeded

Outputs = dict[str, bytes]
# Compares as many of an operation's endless cases as it sees fit, and returns their outputs.
Compare = Callable[[str, Iterator[Inputs]], list[Outputs]]

_COMPLEMENT = bytes(range(255, -1, -1))


def secret(label: str, number: int, length: int) -> bytes:
    """Each odd-numbered secret is the complement of the one before, so two flip every bit."""
    value = seeded(f"leaks {label} {number // 2}", length)
    return value.translate(_COMPLEMENT) if number % 2 else value


def _fill(buffer: Buffer, operation: str, number: int) -> bytes | Generator:
    label, requests = f"{operation} {buffer.name}", count()
    if buffer.flags & Flag.RANDOM:
        return lambda length: secret(f"{label} {next(requests)}", number, length)
    return secret(label, number, buffer.size)


def secret_inputs(device: Device, operation: str, **public: bytes) -> Iterator[Inputs]:
    """Endless cases, in which every input that is not given is a secret."""
    buffers = [buffer for buffer in device.operations[operation] if buffer.flags & Flag.IN]
    for number in count():
        yield {b.name: public.get(b.name) or _fill(b, operation, number) for b in buffers}


def decryptions(keys: list[Outputs], sent: list[Outputs]) -> list[Iterator[Inputs]]:
    """Two kinds of endless cases: each ciphertext under the first key, for which all were made,
    and the first ciphertext under each other key, if there is one."""
    first, *others = (key["sk"] for key in keys)
    kinds: list[Iterator[Inputs]] = [({"sk": first, "ct": each["ct"]} for each in cycle(sent))]
    if others:
        kinds.append({"sk": sk, "ct": sent[0]["ct"]} for sk in cycle(others))
    return kinds


def in_turn(kinds: list[Iterator[Inputs]]) -> Iterator[Inputs]:
    """A case of each kind, again and again."""
    return map(next, cycle(kinds))
