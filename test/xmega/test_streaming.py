"""avr-stream against stores that fail, change or hold odd keys."""

import hashlib
import re
import struct
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import pytest

from latticebench.build.images import build
from latticebench.build.options import BuildOptions
from latticebench.catalog.cells import built_in
from latticebench.measure.trial import seeded
from latticebench.schemes.frodo import model
from support import case, measured, mutant, recipe, running
from xmega.rig import TARGET

FAILED, BAD_KEY = -1, -2
OPERATIONS = ("keygen", "encaps", "decaps")
SMALLEST = "FrodoKEM-640-AES"


def cell_of(scheme):
    return recipe(TARGET, scheme, "avr-stream")


def with_residue(cell):
    interface = str(Path(__file__).with_name("stream_residue"))
    name = f"{cell.implementation}-residue"
    return replace(cell, implementation=name, interfaces=(interface,), operations=OPERATIONS)


@cache
def exchange(p, label="first"):
    """All the buffers of one exchange. Every label gives the same seedA and salt."""
    keygen = seeded(f"{label} keygen", p.secret_bytes + p.seed_bytes) + bytes(16)
    encaps = seeded(f"{label} encaps", p.secret_bytes) + bytes(p.salt_bytes)
    pk, sk = model.keygen(p, keygen)
    ct, ss = model.encaps(p, pk, encaps)
    return {"keygen": keygen, "encaps": encaps, "pk": pk, "sk": sk, "ct": ct, "ss": ss}


def test_the_set_whose_key_is_larger_than_any_object_builds():
    cell = cell_of("FrodoKEM-1344-AES")
    assert cell.scheme.sizes["sk"] > 2**15
    assert build(cell, BuildOptions()).sizes[-1].static_ram_bytes == 0


def s_matrix(p):
    """Where S lies in a secret key."""
    start = p.secret_bytes + p.sizes["pk"]
    return slice(start, start + 16 * p.n)


def with_s(p, sk, entries):
    changed = bytearray(sk)
    changed[s_matrix(p)] = struct.pack(f"<{8 * p.n}h", *entries)
    return bytes(changed)


@dataclass
class Stores:
    """Serves an operation's buffers, logs the transfers, and refuses number `refuse`."""

    buffers: dict[str, bytes]
    refuse: int | None = None
    log: list[tuple[str, str, int, int]] = field(default_factory=list)

    def allows(self, *transfer):
        self.log.append(transfer)
        return len(self.log) - 1 != self.refuse

    def run(self, device, operation):
        def reader(name):
            def read(offset, length):
                allowed = self.allows("read", name, offset, length)
                return self.buffers[name][offset : offset + length] if allowed else None

            return read

        def writer(name, offset, data):
            return name == "ss" or self.allows("write", name, offset, len(data))

        inputs = {name: reader(name) for name in ("pk", "sk", "ct")}
        inputs["coins"] = self.buffers.get(operation, b"")
        return device.run(operation, inputs, writer=writer).reply

    def offsets(self, way, name):
        return [i for *what, at, n in self.log if what == [way, name] for i in range(at, at + n)]


@pytest.fixture(scope="module")
def device():
    with running(cell_of(SMALLEST)) as device:
        yield device


P = cell_of(SMALLEST).scheme
GOOD = exchange(P)


def test_the_eight_sets_are_offered():
    names = {c.scheme.name for c in built_in() if c.implementation == "avr-stream"}
    sets = ["640-AES", "976-AES", "1344-AES", "640-SHAKE"]
    assert names == {f"{version}FrodoKEM-{name}" for version in ("", "e") for name in sets}


@pytest.mark.parametrize(
    ("operation", "written"), [("keygen", ["pk", "sk"]), ("encaps", ["ct"]), ("decaps", [])]
)
def test_each_output_byte_is_written_once(device, operation, written):
    stores = Stores(GOOD)
    reply = stores.run(device, operation)
    assert all(GOOD[name] == output for name, output in reply.outputs.items())
    assert {name for way, name, *_ in stores.log if way == "write"} == set(written)
    assert max(length for *_, length in stores.log) <= 256
    for name in written:
        assert sorted(stores.offsets("write", name)) == list(range(len(GOOD[name])))


def test_a_second_reading_of_the_ciphertext_never_happens(device):
    readings = Counter()

    def changing(offset, length):
        span = range(offset, offset + length)
        readings.update(span)
        return bytes(GOOD["ct"][i] ^ (readings[i] > 1) for i in span)

    reply = device.run("decaps", {"sk": GOOD["sk"], "ct": changing}).reply
    assert list(readings.items()) == [(i, 1) for i in range(len(GOOD["ct"]))]
    assert reply.outputs["ss"] == GOOD["ss"]


@pytest.mark.parametrize("moment", [30, 4800, 9600, 9690])
def test_a_ciphertext_swapped_while_it_is_read_is_rejected_as_read(device, moment):
    other, _ = model.encaps(P, GOOD["pk"], exchange(P, "second")["encaps"])

    def swapping(offset, length):
        return (GOOD["ct"] if offset < moment else other)[offset : offset + length]

    ss = device.run("decaps", {"sk": GOOD["sk"], "ct": swapping}).reply.outputs["ss"]
    as_read = GOOD["ct"][:moment] + other[moment:]
    assert ss == hashlib.shake_128(as_read + GOOD["sk"][:16]).digest(16)


def with_low_bits_flipped(p, ct, entries):
    """Too small a change for decryption to notice: only the comparison can."""
    changed = bytearray(ct)
    for entry in entries:
        bit = (entry + 1) * p.log_q - 1
        changed[bit // 8] ^= 0x80 >> bit % 8
    return bytes(changed)


def rejects_exactly(device, p, entries):
    good = exchange(p)
    ct = with_low_bits_flipped(p, good["ct"], entries)
    ss = device.run("decaps", {"sk": good["sk"], "ct": ct}).reply.outputs["ss"]
    return ss == model.decaps(p, good["sk"], ct)


@pytest.mark.parametrize("entries", [[0], [15], [0, 8], [3, 19], [3, 643], [5119, 5120], [5183]])
def test_changes_that_a_weak_digest_would_cancel_are_rejected(device, entries):
    assert rejects_exactly(device, P, entries)


def test_a_digest_that_skips_part_of_a_piece_is_noticed(tmp_path):
    weak = mutant(cell_of(SMALLEST), tmp_path, "aes_mac.S", "blocks_left, 3", "blocks_left, 2")
    with running(weak) as device:
        assert not rejects_exactly(device, P, [15])


@pytest.mark.parametrize("scheme", [SMALLEST, case("FrodoKEM-1344-AES")])
def test_a_secret_matrix_is_exact_up_to_its_limits_and_refused_beyond(scheme):
    p = cell_of(scheme).scheme
    good, limit = exchange(p), 8 if p.n == 1344 else 16
    original = struct.unpack(f"<{8 * p.n}h", good["sk"][s_matrix(p)])

    def decaps(sk, ct=good["ct"]):
        reply = device.run("decaps", {"sk": sk, "ct": ct}).reply
        return reply.status, reply.outputs["ss"]

    # Each value in each place of a group of eight, with a key pair that still decrypts.
    values = [value for value in range(-limit, limit) for _ in range(8)]
    entries = list(original)
    for i, value in enumerate(values):
        entries[(i // 8 % 8) * p.n + i] = value
    s = model.words(struct.pack(f"<{8 * p.n}h", *entries)).reshape(8, p.n)
    pk = good["pk"][:16] + model.pack(p, model.generate_a(p, good["pk"][:16]) @ s.T)
    pkh = (hashlib.shake_128 if p.n == 640 else hashlib.shake_256)(pk).digest(p.secret_bytes)
    sk = good["sk"][: p.secret_bytes] + pk + model.to_bytes(s) + pkh
    ct, ss = model.encaps(p, pk, good["encaps"])
    with running(cell_of(scheme)) as device:
        assert decaps(sk, ct) == (0, ss)
        for wrong in (limit, -limit - 1, 256):
            sk = with_s(p, good["sk"], [*original[:-1], wrong])
            assert decaps(sk) == (BAD_KEY, bytes(p.secret_bytes))


def secrets_left(device, p, operation, refuse):
    """Runs twice with different secrets. Returns what then differs in RAM and is not public."""
    first, second = exchange(p), exchange(p, "second")
    if operation != "keygen":
        sk = bytearray(first["sk"])
        for part in (slice(p.secret_bytes), s_matrix(p)):
            sk[part] = second["sk"][part]
        second = first | {"sk": bytes(sk), "encaps": second["encaps"]}
    dumps = []
    for buffers in (second, first):
        stores = Stores(buffers, refuse)
        reply = stores.run(device, operation)
        if refuse is not None:
            assert (reply.status, len(stores.log)) == (FAILED, refuse + 1)
            assert not any(reply.outputs.get("ss", b""))
        words = sorted((int(name), word) for name, word in reply.figures.items() if name.isdigit())
        dumps.append(b"".join(word.to_bytes(8, "little") for _, word in words))
    assert len(dumps[0]) > 7500
    differs = bytes(a != b for a, b in zip(*dumps, strict=True))
    public = first["pk"] + first["ct"] + first["sk"][-p.secret_bytes :]
    # A compiler may leave a saved register anywhere; a buffer's worth is a fault.
    runs = (dumps[1][slice(*run.span())] for run in re.finditer(b"\1{4,}", differs))
    # One buffer may hold the start of one public transfer and the end of another.
    return [run for run in runs if run[:4] not in public and run[-4:] not in public]


@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize(
    ("scheme", "positions"),
    [
        (SMALLEST, 4),
        case(SMALLEST, 40),
        case("eFrodoKEM-976-AES", 6),
        case("FrodoKEM-640-SHAKE", 4),
    ],
)
def test_a_failed_transfer_is_the_last_and_leaves_no_secret(scheme, positions, operation):
    cell = cell_of(scheme)
    with running(with_residue(cell)) as device:
        whole = Stores(exchange(cell.scheme))
        assert whole.run(device, operation).status == 0
        last = len(whole.log) - 1
        spread = {last * i // (positions - 1) for i in range(positions)}
        for refuse in [*sorted(spread | {1, 2, 3}), None]:
            assert secrets_left(device, cell.scheme, operation, refuse) == [], refuse


def test_a_missing_wipe_is_noticed(tmp_path):
    careless = mutant(cell_of(SMALLEST), tmp_path, "pieces.c", "lb_wipe(&tile, sizeof tile);", "")
    with running(with_residue(careless)) as device:
        assert secrets_left(device, P, "encaps", 100)


@pytest.mark.parametrize("scheme", [SMALLEST, case("eFrodoKEM-1344-AES")])
def test_known_answers_in_the_chips_ram_at_one_speed(scheme):
    result = measured(cell_of(scheme))
    assert result.status == "ok", result.problem
    cycles = {f.operation: f.samples for f in result.figures if f.metric == "cycles"}
    assert len(cycles["decaps"]) > 1
    assert len(set(cycles["decaps"])) == 1
