"""The host's side of a meter: its options and its reports (docs/internals/meters.md)."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from latticebench.build.image import Image
from latticebench.catalog.targets import Target
from latticebench.catalog.timing import Timing
from latticebench.device.access import Access
from latticebench.device.labels import Labels

UNKNOWN = "(unknown)"

# The kinds of functions in a meter's symbols file.
_PLAIN, _UNCOUNTED, _WRITTEN_FRAME = range(3)

_LABELS = {
    "begin": "lb_region_begin",
    "end": "lb_region_end",
    "fault": "lb_fault",
    "stack": "lb_stack_limit",
    "touch": "lb_touch_load",
}


def _timing_options(timing: Timing, image: Image) -> Iterator[str]:
    """Each makes the meter watch every access, so it gets only those that can matter."""
    if (bank := timing.slow_ram) and not timing.avoids_slow_ram(image.ram_end):
        yield from (f"slow_start={bank.start:x}", f"slow_end={bank.end:x}")
    if (flash := timing.flash) and image.wait_states:
        yield from (f"flash_start={flash.start:x}", f"flash_end={flash.end:x}")
        yield f"wait_states={image.wait_states}"
        if image.flash_cache:
            yield from (f"code_lines={flash.code_lines}", f"data_lines={flash.data_lines}")


def _written_frames(image: Image) -> set[str]:
    """pqm4's bitsliced AES always encrypts two blocks. For an odd one, its ECB mode adds a local
    array that it never wrote, and discards the result. That the two blocks stay apart follows only
    from the values of masks, which the tracker does not see."""
    names = {function.name for function in image.functions}
    return {f"{cipher}_ecb" for cipher in ("aes128", "aes256") if f"{cipher}_encrypt_ffs" in names}


def _symbols(image: Image) -> Iterator[str]:
    written = _written_frames(image)
    for function in image.functions:
        kind = _WRITTEN_FRAME if function.name in written else _PLAIN
        kind = _UNCOUNTED if function.role == "uncounted" else kind
        yield f"{function.start:x} {function.end:x} {kind}\n"


def prepare(
    folder: Path, target: Target, image: Image, access: Access, labels: Labels | None = None
) -> str:
    """Put the meter's files into the emulator's folder, and return its options."""
    (folder / "symbols").write_text("".join(_symbols(image)))
    (folder / "report").touch()
    options = ["symbols=symbols", "report=report", f"seconds={access.seconds:g}"]
    options += [f"{k}={image.labels[v]:x}" for k, v in _LABELS.items() if v in image.labels]
    options += _timing_options(target.timing, image)
    if any(access.groups):
        lines = (f"{number} {i}\n" for i, group in enumerate(access.groups) for number in group)
        (folder / "groups").write_text("".join(lines))
        options += ["groups=groups", f"listing={access.listing:d}"]
    if labels:
        (folder / "unset").write_text("".join(f"{a:x} {b:x}\n" for a, b in image.unset))
        options += [*labels.prepare(folder), "unset=unset"]
    elif access.trace:
        options.append("trace=1")
    return ",".join(options)


@dataclass(frozen=True)
class Reading:
    """A meter's report of one operation."""

    fields: dict[str, Any]
    image: Image

    @classmethod
    def parse(cls, line: str, image: Image) -> "Reading | None":
        """None unless the line is whole."""
        return cls(json.loads(line), image) if line.endswith("\n") else None

    def _name(self, function: int) -> str:
        return self.image.functions[function].name if function >= 0 else UNKNOWN

    def chain(self, node: int) -> list[str]:
        """The functions from the outermost down to a node of the call tree."""
        names = []
        while node >= 0:
            node, function, _ = self.fields["nodes"][node]
            names.append(self._name(function))
        return names[::-1]

    def profile(self) -> dict[str, int]:
        """Own time by call chain."""
        times: Counter[str] = Counter()
        for node, (_, _, own) in enumerate(self.fields["nodes"]):
            times[";".join(self.chain(node))] += own
        return dict(sorted((+times).items()))

    def calls_by_number(self) -> Counter[int]:
        """How often each function was called, outside the uncounted ones."""
        calls: Counter[int] = Counter()
        for (_, function, _), count in zip(self.fields["nodes"], self.fields["calls"], strict=True):
            calls[function] += count
        return +calls

    def counted_functions(self) -> set[int]:
        """The numbers of those that have a name."""
        return {number for number in self.calls_by_number() if number >= 0}

    def calls(self) -> dict[str, int]:
        """How often each was called, by its name in the profile."""
        calls: Counter[str] = Counter()
        for function, count in self.calls_by_number().items():
            calls[self._name(function)] += count
        return dict(sorted(calls.items()))

    def durations(self, group: int) -> dict[int, int]:
        """How many calls of one of `Access.groups` took each time."""
        return {time: calls for i, time, calls in self.fields["durations"] if i == group}
