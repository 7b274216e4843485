"""An encryption scheme's inputs for the leak test."""

from latticebench.catalog.schemes import Scheme
from latticebench.device.device import Device
from latticebench.measure.leaks.inputs import Compare, decryptions, in_turn, secret_inputs


def exercise(scheme: Scheme, device: Device, compare: Compare) -> None:
    """Hand each operation's cases to `compare`. No ciphertext is altered: decryption rejects
    nothing but a malformed one, and that in the open."""
    keys = compare("keygen", secret_inputs(device, "keygen"))
    sent = compare("encrypt", secret_inputs(device, "encrypt", pk=keys[0]["pk"]))
    compare("decrypt", in_turn(decryptions(keys, sent)))
