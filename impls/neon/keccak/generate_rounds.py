"""A round of Keccak-f[1600], without iota, as assembler macros for four kinds of ARM64 code.

Lane x + 5y starts and ends a round in its home register, and no instruction is a plain move:
theta, rho and pi write each lane to the register that the lane before it has just left, and chi
brings the lanes home. Values are named as in FIPS 202 and the Keccak team's pseudo-code: A is the
state, C its column parities, D their effect, and B the input of chi.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from generating import keccak_rotations, keccak_round_constants, write
from neon.keccak.allocating import Step, allocate, space_out, step

RHO = keccak_rotations()
SOURCE = [(x + 3 * y) % 5 + 5 * x for y in range(5) for x in range(5)]  # pi: B[i] is A[SOURCE[i]]
COLUMNS = (0, 2, 4, 1, 3)  # in this order, every D but the first can replace a C
SCALARS = [f"x{i}" for i in range(31) if i not in (18, 29)]
VECTORS = [f"v{i}" for i in range(32)]


class Plan(NamedTuple):
    """The order of a round's work."""

    moves: list[int]  # the lanes of B, in the order made
    rows: list[list[int]]  # chi's rows, each from the lane that it starts with
    places: dict[int, int]  # the lane in whose home a lane of B lies; two lie in spare registers


def plans() -> Iterator[Plan]:
    """Chi needs a row's first two lanes to the end, so they lie in the homes of the next row's."""
    for first, order in product(range(5), permutations(range(5))):
        rows = [[(first + x) % 5 + 5 * y for x in range(5)] for y in order]
        places = {lane: lane for row in rows for lane in row[2:]}
        places |= {rows[y][x]: rows[y + 1][x] for y in range(4) for x in range(2)}
        guests = {home: lane for lane, home in places.items()}
        moves = []
        for lane in rows[4][:2]:
            moves.append(lane)
            while SOURCE[moves[-1]] in guests:
                moves.append(guests[SOURCE[moves[-1]]])
        if len(moves) == 25:
            yield Plan(moves, rows, places)


def neighbours(row: list[int]) -> list[tuple[int, int, int]]:
    return [(row[x], row[(x + 1) % 5], row[(x + 2) % 5]) for x in range(5)]


def chi(row: list[int], bic: Callable[..., Step], eor: Callable[..., Step]) -> list[Step]:
    """Two instructions a lane, in an order that needs four spare registers."""
    masks = [bic(f"T{a}", f"B{c}", f"B{b}") for a, b, c in neighbours(row)]
    sums = [eor(f"out{a}", f"B{a}", f"T{a}") for a in row]
    return masks[:4] + sums[:2] + masks[4:] + sums[2:]


def vector(mnemonic: str) -> Callable[..., Step]:
    return lambda *values: step(f"{mnemonic} " + ", ".join(["{}.16b"] * len(values)), *values)


def sha3_round(plan: Plan) -> Iterator[Step]:
    for x in range(5):
        yield vector("eor3")(f"C{x}", f"A{x}", f"A{x + 5}", f"A{x + 10}")
        yield vector("eor3")(f"C{x}", f"C{x}", f"A{x + 15}", f"A{x + 20}")
    for x in COLUMNS:
        yield step("rax1 {}.2d, {}.2d, {}.2d", f"D{x}", f"C{(x - 1) % 5}", f"C{(x + 1) % 5}")
    for lane in plan.moves:
        a = SOURCE[lane]
        values = f"B{lane}", f"A{a}", f"D{a % 5}"
        xar = f"xar {{}}.2d, {{}}.2d, {{}}.2d, #{64 - RHO[a]}"
        yield step(xar, *values) if RHO[a] else vector("eor")(*values)
    for row in plan.rows:
        for a, b, c in neighbours(row):
            yield vector("bcax")(f"out{a}", f"B{a}", f"B{c}", f"B{b}")


def neon_round(plan: Plan) -> Iterator[Step]:
    def rotate(out: str, value: str, bits: int) -> Iterator[Step]:
        # Most cores have more adders than shifters.
        shift = "add {0}.2d, {1}.2d, {1}.2d" if bits == 1 else f"shl {{}}.2d, {{}}.2d, #{bits}"
        yield step(shift, out, value)
        yield step(f"sri {{1}}.2d, {{2}}.2d, #{64 - bits}", out, out, value)

    eor = vector("eor")
    for y, x in product(range(1, 5), range(5)):
        yield eor(f"C{x}", f"C{x}" if y > 1 else f"A{x}", f"A{x + 5 * y}")
    for x in COLUMNS:
        yield from rotate(f"D{x}", f"C{(x + 1) % 5}", 1)
        yield eor(f"D{x}", f"D{x}", f"C{(x - 1) % 5}")
    for lane in plan.moves:
        a = SOURCE[lane]
        yield eor(f"A{a}" if RHO[a] else f"B{lane}", f"A{a}", f"D{a % 5}")
        if RHO[a]:
            yield from rotate(f"B{lane}", f"A{a}", RHO[a])
    for row in plan.rows:
        yield from chi(row, vector("bic"), eor)


def deferred_rotations() -> dict[str, int]:
    """How far left each A, C and D has yet to be rotated, such that a round changes nothing.

    The result of `eor` or `bic` owes what its first operand owes, the second being rotated to
    match. So rho costs nothing, if the debts come round to themselves; search for a way.
    """
    for anchors, sides in product(product(range(5), repeat=5), product((-1, 1), repeat=5)):
        d = [0] * 5
        for _ in range(5):
            before = d.copy()
            for x, side in enumerate(sides):
                source = SOURCE[(x + side) % 5 + 5 * anchors[(x + side) % 5]]
                d[x] = (d[source % 5] + RHO[source] + (side == 1)) % 64
        if d == before:
            a = [d[source % 5] + RHO[source] for source in SOURCE]
            named = {"A": a, "C": [a[x + 5 * y] for x, y in enumerate(anchors)], "D": d}
            return {f"{k}{i}": (n - a[0]) % 64 for k in named for i, n in enumerate(named[k])}
    raise AssertionError("no choice of first operands repeats")


OWED = deferred_rotations()


def scalar_round(plan: Plan) -> Iterator[Step]:
    owed = OWED | {f"{k}{i}": OWED[f"A{i}"] for k in ("B", "out") for i in range(25)}

    def logic(mnemonic: str, out: str, first: str, second: str, bits: int) -> Step:
        ror = f", ror #{bits % 64}" if bits % 64 else ""
        return step(f"{mnemonic} {{}}, {{}}, {{}}{ror}", out, first, second)

    def eor(out: str, first: str, second: str) -> Step:
        return logic("eor", out, first, second, owed[first] - owed[second])

    def bic(out: str, first: str, second: str) -> Step:
        owed[out] = owed[first]
        return logic("bic", out, first, second, owed[first] - owed[second])

    # Theta needs six spare registers and there are four, so the two lanes that move last wait.
    waiting = [f"A{lane}" for lane in plan.rows[0][:2]]
    yield step("stp {1}, {2}, [{0}, #SPILL]", "sp", *waiting)
    columns = [
        sorted(
            (f"A{x + 5 * y}" for y in range(5)),
            key=lambda a: (owed[a] != owed[f"C{x}"], a not in waiting),
        )
        for x in range(5)
    ]
    for y, x in product(range(1, 5), [lane % 5 for lane in plan.rows[0]]):
        yield eor(f"C{x}", f"C{x}" if y > 1 else columns[x][0], columns[x][y])
    for x in COLUMNS:
        left, right = f"C{(x - 1) % 5}", f"C{(x + 1) % 5}"
        if owed[f"D{x}"] == owed[left]:
            yield logic("eor", f"D{x}", left, right, owed[left] - owed[right] - 1)
        else:
            yield logic("eor", f"D{x}", right, left, owed[right] + 1 - owed[left])
    for lane in plan.moves:
        a, b, d = f"A{SOURCE[lane]}", f"B{lane}", f"D{SOURCE[lane] % 5}"
        if a in waiting:
            yield step(f"ldr {{}}, [{{}}, #SPILL + {8 * waiting.index(a)}]", b, "sp")
        yield logic("eor", b, d, b if a in waiting else a, owed[d] - owed[a])
    for row in plan.rows:
        yield from chi(row, bic, eor)


def assemble(round_: Callable[[Plan], Iterator[Step]], registers: Sequence[str]) -> list[str]:
    """The round, by the first plan that fits the registers. Lane i's home is registers[i]."""
    for plan in plans():
        code = list(round_(plan))
        fixed = {f"{k}{i}": registers[i] for k in ("A", "out") for i in range(25)}
        fixed |= {f"B{lane}": registers[home] for lane, home in plan.places.items()}
        if any("sp" in values for _, values in code):
            fixed["sp"] = "sp"
        if allocated := allocate(code, fixed, registers):
            return [str(instruction) for instruction in space_out(allocated)]
    raise AssertionError("no plan fits")


def interleave(*streams: list[str]) -> list[str]:
    """Merge evenly, each stream in its own order."""
    timed = [((i + 0.5) / len(s), line) for s in streams for i, line in enumerate(s)]
    return [line for _, line in sorted(timed, key=lambda pair: pair[0])]


def macro(header: str, lines: Iterable[str]) -> str:
    return f"\n.macro {header}\n" + "".join(f"    {line}\n" for line in lines) + ".endm\n"


scalar = [*assemble(scalar_round, SCALARS), "scalar_iota"]
neon = assemble(neon_round, VECTORS)
pairs = (
    f"\\action {i}, " + ", ".join(f"{SCALARS[j]}, {OWED[f'A{j}']}" for j in (i, i + 1))
    for i in range(1, 25, 2)
)
write("round_scalar.inc", macro("scalar_round", scalar))
write("round_neon.inc", macro("vector_round", neon))
write("round_sha3.inc", macro("vector_round", assemble(sha3_round, VECTORS)))
write("round_hybrid.inc", macro("hybrid_rounds", interleave(scalar * 2, neon)))
write(
    "tables.inc",
    macro("round_constant_values", (f".quad 0x{c:016x}" for c in keccak_round_constants()))
    + "\n/* Lanes 1 to 24 in pairs: the first's number, then each one's register and rotation. */"
    + macro("for_scalar_pairs action", pairs),
)
