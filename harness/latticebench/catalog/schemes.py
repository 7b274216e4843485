"""The built-in schemes and their parameters."""

from dataclasses import dataclass
from typing import Literal

# FrodoKEM's key generation ends its coins with z, from which the public matrix A comes.
Z_BYTES = 16


@dataclass(frozen=True)
class Frodo:
    """A FrodoKEM parameter set. Lengths are in bytes."""

    n: int
    version: Literal["round1", "ephemeral", "salted"]
    generator: Literal["AES", "SHAKE", "Trivium"]

    family = "frodo"

    @property
    def name(self) -> str:
        """As the commands spell it."""
        if self.version == "round1":
            return f"FrodoKEM-r1-{self.n}-{self.generator.replace('SHAKE', 'cSHAKE')}"
        prefix = "e" if self.version == "ephemeral" and self.generator != "Trivium" else ""
        return f"{prefix}FrodoKEM-{self.n}-{self.generator}"

    @property
    def defines(self) -> tuple[str, ...]:
        """The macros that choose it."""
        return (
            f"LB_FRODO_N={self.n}",
            f"LB_FRODO_VERSION=LB_FRODO_{self.version.upper()}",
            f"LB_FRODO_GEN=LB_FRODO_{self.generator.upper()}",
        )

    @property
    def log_q(self) -> int:
        """Bits of a matrix entry."""
        return 15 if self.n == 640 else 16

    @property
    def secret_bytes(self) -> int:
        """Of the message, the shared secret and most seeds."""
        return {640: 16, 976: 24, 1344: 32}[self.n]

    @property
    def salt_bytes(self) -> int:
        """0 unless salted."""
        return 2 * self.secret_bytes if self.version == "salted" else 0

    @property
    def seed_bytes(self) -> int:
        """Of the noise's seed."""
        return self.salt_bytes or self.secret_bytes

    @property
    def keygen_coin_bytes(self) -> int:
        """Of s, seedSE and z."""
        return self.secret_bytes + self.seed_bytes + Z_BYTES

    @property
    def encaps_coin_bytes(self) -> int:
        """Of mu and the salt."""
        return self.secret_bytes + self.salt_bytes

    @property
    def sizes(self) -> dict[str, int]:
        """Of pk, sk, ct and ss."""
        secret, round1 = self.secret_bytes, self.version == "round1"
        pk = 16 + self.log_q * self.n
        sk = secret + pk + 16 * self.n + (0 if round1 else secret)
        ct = self.log_q * (self.n + 8) + (secret if round1 else self.salt_bytes)
        return {"pk": pk, "sk": sk, "ct": ct, "ss": secret}


@dataclass(frozen=True)
class RingLwe:
    """A Ring-LWE parameter set."""

    n: int
    aes_bits: int = 128

    family = "rlwe"

    @property
    def name(self) -> str:
        """As the commands spell it."""
        return f"RLWE-{self.n}" + ("-AES256" if self.aes_bits == 256 else "")

    @property
    def defines(self) -> tuple[str, ...]:
        """The macros that choose it."""
        return (f"LB_RLWE_N={self.n}", f"LB_RLWE_AES_BITS={self.aes_bits}")

    @property
    def sizes(self) -> dict[str, int]:
        """Of pk, sk and ct, in bytes."""
        return {"pk": 2 * self.n, "sk": 2 * self.n, "ct": 4 * self.n}


@dataclass(frozen=True)
class ExternalKem:
    """Someone else's KEM, of which little is known."""

    name: str
    nistkat_sha256: str | None = None
    # Whether it claims chosen-ciphertext security.
    cca: bool = True

    family = "kem"
    defines = ()


Scheme = Frodo | RingLwe | ExternalKem

FRODO_SETS = [
    Frodo(n, version, generator)
    for version in ("round1", "ephemeral", "salted")
    for n in (640, 976, 1344)
    for generator in ("AES", "SHAKE")
    if (version, n) != ("round1", 1344)
]

_ALL: list[Frodo | RingLwe] = [
    *FRODO_SETS,
    Frodo(640, "ephemeral", "Trivium"),
    Frodo(976, "ephemeral", "Trivium"),
    RingLwe(256),
    RingLwe(512),
    RingLwe(512, 256),
]
SCHEMES = {scheme.name: scheme for scheme in _ALL}
