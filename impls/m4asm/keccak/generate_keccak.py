"""Keccak-f[1600] for the Cortex-M4.

Interleaving. A lane is two words, its even bits and its odd bits, so a 64-bit rotation is two
32-bit ones. Word 2 * (x + 5y) + half of the state is that half of lane (x, y).

Pending rotations. No instruction only rotates. A word is held with its rotation pending, and the
barrel shifter lines up the two operands of each instruction. A result has the pending rotation of
its first operand: a column's parity has that of its row 0, and theta's effect that of the parity to
its left. Lane (0, 0) has none. So each word ends every round with the same rotation pending. That
stays in the state between calls, and keccak_bytes.S applies it at no cost. A round has 202 logical
instructions.

Memory. A round makes ten half rows, each from five words. A run of loads costs one cycle more than
its length, unless a store ends it, so each half row's last store waits for the next one's loads.
That takes six registers. The other seven hold theta's effects, and towards the end of the round the
next round's parities, whose words then need no second load. The loop has two rounds: the first
writes into words of the state that are free for long enough, or else to the stack, and the second
writes everything home.

Slow flash. Even one round is too long for a cache of 1 KB, so with wait states the time goes by the
bytes of code. A second version has fewer bytes and more instructions. Its loads and stores take 16
bits, for which they need a low register and an offset below 128, so r7 is a second base.
"""

from dataclasses import dataclass, field, replace
from itertools import accumulate, count

from generating import keccak_rotations, keccak_round_constants, write
from m4asm.allocating import Preferred, Step, allocate

RHO = keccak_rotations()
STACK_WORDS = 6
LOW = [f"r{number}" for number in range(1, 7)]
HIGH = [*(f"r{number}" for number in range(8, 13)), "lr"]


@dataclass(frozen=True)
class Plan:
    """Any orders and numbers are correct. Those below were found by simulated annealing."""

    # Whether to use 16-bit loads and stores.
    short: bool
    # The half rows 2y + half, in the order that a round makes them.
    order: list[int]
    # For each half column 2x + half, the place in `order` from which words join its parity at once.
    eager_from: list[int]
    # The half column whose parity is finished first, and the length of each run of loads for them.
    first: int
    runs: list[int]

    @property
    def home(self) -> list[str]:
        """The address of each word of the state."""
        near = 32 if self.short else 50
        return [f"[r0, #{4 * w}]" if w < near else f"[r7, #{4 * (w - near)}]" for w in range(50)]

    def made(self, word: int) -> int:
        """The place in `order` of the half row that makes this word."""
        return self.order.index(word // 10 * 2 + word % 2)

    def eager(self, word: int) -> bool:
        return self.made(word) >= min(self.eager_from[word % 10], 9)


FEWEST_CYCLES = Plan(
    short=False,
    order=[3, 5, 9, 7, 1, 8, 6, 2, 4, 0],
    eager_from=[3, 0, 1, 6, 3, 9, 1, 5, 2, 0],
    first=6,
    runs=[5, 6, 5, 8, 5, 8, 5],
)
FEWEST_BYTES = Plan(
    short=True,
    order=[5, 2, 9, 3, 1, 7, 8, 4, 0, 6],
    eager_from=[8, 7, 9, 8, 8, 6, 3, 8, 7, 7],
    first=9,
    runs=[6, 2, 4, 5, 2, 3, 5, 4, 3, 6],
)


@dataclass(frozen=True)
class Value:
    """The true word is the register's, rotated right by `pending`."""

    name: str
    pending: int
    leads: bool = False  # Its pending rotation is the one to keep in a parity.


def source(word: int) -> tuple[int, int]:
    """The word that rho and pi bring here, and its left rotation."""
    (y, x), half = divmod(word // 2, 5), word % 2
    lane = (x + 3 * y) % 5 + 5 * x
    return 2 * lane + (half + RHO[lane]) % 2, (RHO[lane] + 1 - half) // 2


def half_row(row: int) -> range:
    return range(row // 2 * 10 + row % 2, row // 2 * 10 + 10, 2)


def places_between_rounds(plan: Plan) -> list[str]:
    """Where the loop's first round leaves each word."""
    made, home = plan.made, plan.home
    read = {source(word)[0]: made(word) for word in range(50)}
    free, stack, places = sorted(range(50), key=made), count(0, 4), {}
    for word in sorted(range(50), key=made):
        slot = next((s for s in free if read[s] <= made(word) and read[word] <= made(s)), None)
        places[word] = f"[sp, #{next(stack)}]" if slot is None else home[slot]
        free = [s for s in free if s != slot]
    return [places[word] for word in range(50)]


@dataclass
class Code:
    """Straight-line code on named values, with each word's pending rotation and the parities."""

    plan: Plan
    pending: list[int]
    parity: dict[int, Value] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    waiting: tuple[Value, str] | None = None

    def emit(self, text: str, results: int = 0, *operands: Value) -> list[str]:
        names = [f"{len(self.steps)}.{i}" for i in range(results)]
        self.steps.append(Step(text, names, [operand.name for operand in operands]))
        return names

    def logic(self, operation: str, a: Value, b: Value) -> Value:
        shift = f", ror #{(b.pending - a.pending) % 32}".removesuffix(", ror #0")
        return replace(a, name=self.emit(f"{operation}.w {{0}}, {{1}}, {{2}}{shift}", 1, a, b)[0])

    @property
    def width(self) -> str:
        """For loads and stores. Without it the assembler takes 16 bits where it can."""
        return "" if self.plan.short else ".w"

    def flush(self) -> None:
        if self.waiting:
            self.emit(f"str{self.width} {{0}}, {self.waiting[1]}", 0, self.waiting[0])
        self.waiting = None

    def load(self, words: list[int], places: list[str]) -> list[Value]:
        if self.plan.short:
            self.flush()  # A waiting store would keep a low register from the loads.
        lines = [f"ldr{self.width} {{{i}}}, {places[word]}" for i, word in enumerate(words)]
        stored = [self.waiting[0]] if self.waiting else []
        lines += [f"str{self.width} {{{len(words)}}}, {self.waiting[1]}"] if self.waiting else []
        self.waiting = None
        names = self.emit("\n".join(lines), len(words), *stored)
        return [Value(name, self.pending[w], w < 10) for name, w in zip(names, words, strict=True)]

    def add_to_parity(self, word: int, value: Value) -> None:
        if other := self.parity.get(word % 10):
            value = self.logic("eor", *((value, other) if value.leads else (other, value)))
        self.parity[word % 10] = value

    def sum_words(self, words: list[int], places: list[str]) -> None:
        for word, value in zip(words, self.load(words, places), strict=True):
            self.add_to_parity(word, value)

    def theta_effects(self, places: list[str]) -> dict[int, Value]:
        """Finishes the parities, in an order where each effect needs two that are neighbours."""
        first, eager = self.plan.first, self.plan.eager
        ring = [(first // 2 + 2 * i) % 5 * 2 + (first + i) % 2 for i in range(10)]
        words = [word for column in ring for word in range(column, 50, 10) if not eager(word)]
        effects = {}
        for run in self.plan.runs:
            if words:
                self.sum_words(words[:run], places)
                words = words[run:]
            for left, right in zip(ring, ring[1:] + ring[:1], strict=True):
                column = (left + 2) % 10
                if column not in effects and all(w % 10 not in (left, right) for w in words):
                    turned = replace(
                        self.parity[right], pending=self.parity[right].pending - right % 2
                    )
                    effects[column] = self.logic("eor", self.parity[left], turned)
        self.parity = {}
        return effects

    def round(self, before: list[str], after: list[str], constants: tuple[str, str]) -> None:
        self.emit("/* Theta's effect on each half column. */")
        effects, pending = self.theta_effects(before), [0] * 50
        for row in self.plan.order:
            self.emit(f"/* Row {row // 2}, {('even', 'odd')[row % 2]} bits. */")
            sources = [source(word) for word in half_row(row)]
            loaded, b = self.load([word for word, _ in sources], before), []
            for (word, left), value in zip(sources, loaded, strict=True):
                pair = value, effects[word % 10]
                mixed = self.logic("eor", *(pair if word < 2 else pair[::-1]))
                b.append(Value(mixed.name, (mixed.pending - left) % 32, row < 2))
            for x, word in enumerate(half_row(row)):
                self.flush()
                value = self.logic("eor", b[x], self.logic("bic", b[(x + 2) % 5], b[(x + 1) % 5]))
                if word < 2:
                    constant = Value(self.emit(f"vmov {{0}}, {constants[word]}", 1)[0], 0)
                    value = self.logic("eor", value, constant)
                pending[word], self.waiting = value.pending, (value, after[word])
                if self.plan.eager(word):
                    if x < 4:
                        self.flush()
                    self.add_to_parity(word, value)
        self.pending = pending

    def hand_over(self) -> None:
        """Ends with the parities in registers."""
        self.flush()
        self.emit("", 0, *(value for _, value in sorted(self.parity.items())))


def opening(plan: Plan, pending: list[int]) -> Code:
    """Sums the words that a round before the first would have summed."""
    code, words = Code(plan, pending), [word for word in range(50) if plan.eager(word)]
    for start in range(0, len(words), 6):
        code.sum_words(words[start : start + 6], plan.home)
    code.hand_over()
    return code


def loop(plan: Plan, pending: list[int]) -> Code:
    summed = opening(plan, pending).parity
    code = Code(plan, pending, {c: replace(value, name=f"in{c}") for c, value in summed.items()})
    between = places_between_rounds(plan)
    cursor, end = (Value(name, 0) for name in code.emit("vmov {0}, s4\nadr.w {1}, 3b", 2))
    code.emit("vldmia {0}!, {{s0-s3}}\nvmov s4, {0}\ncmp.w {0}, {1}", 0, cursor, end)
    code.round(plan.home, between, ("s0", "s1"))
    code.round(between, plan.home, ("s2", "s3"))
    code.hand_over()
    return code


def preferred(steps: list[Step]) -> Preferred:
    """Values that live through a run of loads keep out of the low registers, which those need."""
    runs = list(accumulate("ldr" in step.text for step in steps))
    born = {value: runs[time] for time, step in enumerate(steps) for value in step.results}
    used = {v: runs[time] - ("ldr" in s.text) for time, s in enumerate(steps) for v in s.operands}
    return {value: LOW if born.get(value) == run else HIGH for value, run in used.items()}


def assemble(code: Code, inputs: list[str]) -> str:
    """The parities come and go in the first registers."""
    registers = [*HIGH, *LOW] if code.plan.short else [*LOW, "r7", *HIGH]
    outputs = code.steps[-1].operands
    fixed = {name: registers[i] for names in (inputs, outputs) for i, name in enumerate(names)}
    return allocate(
        code.steps, fixed, registers, preferred(code.steps) if code.plan.short else None
    )


def body(plan: Plan, pending: list[int]) -> str:
    """All of the function but its frame."""
    start, rounds = opening(plan, pending), loop(plan, pending)
    assert rounds.pending == pending
    assert sum("sp" in place for place in places_between_rounds(plan)) <= STACK_WORDS
    inputs = [f"in{column}" for column in sorted(start.parity)]
    return f"    {assemble(start, [])}\n1:  {assemble(rounds, inputs)}"


def main() -> None:
    pending = [0] * 50
    while (settled := loop(FEWEST_CYCLES, pending).pending) != pending:
        pending = settled
    frame = 4 * STACK_WORDS
    constants = "\n    ".join(
        f".word 0x{int(bits[1::2], 2):08x}, 0x{int(bits[::2], 2):08x}"
        for bits in (f"{constant:064b}" for constant in keccak_round_constants())
    )
    write(
        "keccak_permute.S",
        f"""/* void lb_keccak_permute(lb_keccak_state *state)
 * r0: 200 bytes, read and written. Stack: {36 + frame} bytes. Constant time.
 * s0-s3 hold two rounds' constants, s4 points at the next, and s5-s15 take spills. */
#include "../include/lb_m4_asm.inc"

    .section .text.lb_keccak_permute, "ax", %progbits
    .balign 4
2:  /* The round constants: even bits, odd bits. */
    {constants}
3:
    .global lb_keccak_permute
    .type lb_keccak_permute, %function
lb_keccak_permute:
    push.w {{r4-r11, lr}}
    sub.w sp, sp, #{frame}
    adr.w r1, 2b
    vmov s4, r1
#if LB_M4_SLOW_FLASH
    add.w r7, r0, #128
{body(FEWEST_BYTES, pending)}
#else
{body(FEWEST_CYCLES, pending)}
#endif
    bne.w 1b
    add.w sp, sp, #{frame}
    pop.w {{r4-r11, pc}}
    .size lb_keccak_permute, . - lb_keccak_permute
""",
    )
    lanes = [f"    \\action {i}, {pending[2 * i]}, {pending[2 * i + 1]}\n" for i in range(25)]
    write(
        "keccak_pending.inc",
        "/* Each lane, last first, and the pending right rotations of its even and odd words. */\n"
        f".macro each_lane action\n{''.join(reversed(lanes))}.endm\n",
    )


if __name__ == "__main__":
    main()
