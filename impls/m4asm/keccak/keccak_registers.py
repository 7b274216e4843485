"""Gives straight-line code its registers, spilling to the floating-point ones (Belady's rule)."""

from collections import defaultdict
from dataclasses import dataclass

REGISTERS = [*(f"r{number}" for number in range(1, 13)), "lr"]
SPILLS = [f"s{number}" for number in range(5, 16)]


@dataclass
class Step:
    """Instructions that stay together. `text` names its results {0}, {1} ..., then its operands."""

    text: str
    results: list[str]
    operands: list[str]


def allocate(steps: list[Step], entry: dict[str, str]) -> tuple[list[str], dict[str, str]]:
    """The instructions, and where the values of the last step are.

    `entry` says where values are at the start. A result named in it goes there again if it can.
    """
    uses = defaultdict(list)
    for time, step in reversed(list(enumerate(steps))):
        for value in step.operands:
            uses[value].append(time)
    lines: list[str] = []
    results = {value for step in steps for value in step.results}
    held = {value: register for value, register in entry.items() if value not in results}
    spilled: dict[str, str] = {}

    def claim(value: str, keep: list[str]) -> None:
        if len(held) == len(REGISTERS):
            victim = max((v for v in held if v not in keep), key=lambda v: uses[v][-1])
            if victim not in spilled:
                spilled[victim] = next(s for s in SPILLS if s not in spilled.values())
                lines.append(f"vmov {spilled[victim]}, {held[victim]}")
            del held[victim]
        choices = [entry.get(value), *REGISTERS]
        held[value] = next(r for r in choices if r and r not in held.values())

    places: dict[str, str] = {}
    for step in steps:
        for value in step.operands:
            if value not in held:
                claim(value, step.operands)
                lines.append(f"vmov {held[value]}, {spilled[value]}")
        places = {value: held[value] for value in step.operands}
        # A lone instruction reads before it writes, so it may overwrite an operand.
        early = step.results if "\n" in step.text else []
        for value in early:
            claim(value, step.operands + early)
        for value in step.operands:
            uses[value].pop()
            if not uses[value]:
                del held[value]
                spilled.pop(value, None)
        for value in step.results[len(early) :]:
            claim(value, [])
        lines += step.text.format(*map(held.get, step.results), *places.values()).splitlines()
    return lines, places
