"""From what the tracker saw of one run to the faults in it, each with its function and line."""

from collections.abc import Iterator
from functools import cached_property

from latticebench.build.elf import assembly_ranges
from latticebench.catalog.recipe import Recipe
from latticebench.device.device import Device
from latticebench.device.labels import CULPRIT, LOST, STALE, UNDEFINED, Labels
from latticebench.device.meter import UNKNOWN
from latticebench.device.session import Flag, sized
from latticebench.errors import CellError
from latticebench.measure.places import Frame, frames_at, nearest_own
from latticebench.measure.tracked import Notice, Notices

_USES = {"branch": "a branch", "address": "an address", "instruction": "an instruction's time"}


def _text(frame: Frame) -> str:
    return f"{frame.function} at {frame.line}" if frame.line else frame.function


class Examination:
    """The last run on a tracking device, whether it ended well or not."""

    def __init__(self, recipe: Recipe, device: Device, operation: str, labels: Labels) -> None:
        self.recipe, self.image, self.operation = recipe, device.image, operation
        self.notices = Notices.of(device.reading)
        self._outputs = labels.outputs
        declared = device.operations[operation]
        self._buffers = sized(declared, device.case.inputs) if device.case else declared
        resident = [b for b in self._buffers if b.size and not b.flags & Flag.STREAM]
        starts = device.reading.fields["buffers"] if device.reading else []
        nodes = device.reading.fields["nodes"] if device.reading else []
        self._functions = [function for _, function, _ in nodes if function >= 0]
        self._resident = list(zip(starts, resident, strict=False))

    @cached_property
    def _frames(self) -> dict[int, list[Frame]]:
        pcs = [pc for notice in self.notices.all for pc in notice.pcs]
        callees = [call.address for call in self.notices.of_kind("clobber")]
        return frames_at(self.recipe, self.image, pcs + callees)

    def frames(self, notice: Notice) -> list[Frame]:
        """Its own, and that of the implementation's call if it lies in a library."""
        return nearest_own(self._frames, notice.pcs)

    @cached_property
    def _assembly(self) -> list[range]:
        return assembly_ranges(self.image.elf)

    def _is_compiled(self, notice: Notice) -> bool:
        """Code without lines is a library's, and may be assembly."""
        in_assembly = any(notice.pc in each for each in self._assembly)
        return bool(self.frames(notice)[0].line) and not in_assembly

    def place(self, notice: Notice) -> str:
        """Such as `memcpy, called by unpack at pack.c:13`."""
        return ", called by ".join(map(_text, self.frames(notice)))

    def fault(self, kind: str, message: str, notice: Notice | None) -> CellError:
        """The notice's place follows the message."""
        if not notice:
            return CellError(kind, message, operation=self.operation)
        inner, *outer = self.frames(notice)
        function = (outer[0] if outer and inner.line else inner).function
        message += f" in {self.place(notice)}"
        return CellError(kind, message, operation=self.operation, function=function)

    def _byte(self, address: int) -> str:
        start, buffer = min(
            self._resident,
            key=lambda pair: max(pair[0] - address, address - pair[0] - pair[1].size),
        )
        return f"`{buffer.name}[{address - start}]` (it has {buffer.size:,} bytes)"

    def _accesses(self) -> Iterator[CellError]:
        for notice in self.notices.all:
            if notice.kind == "read outside":
                yield self.fault("buffer overread", f"it read {self._byte(notice.address)}", notice)
            elif notice.kind == "write outside":
                yield self.fault("buffer overrun", f"it wrote {self._byte(notice.address)}", notice)
            elif notice.kind == "write input":
                message = f"it wrote the input {self._byte(notice.address)}"
                yield self.fault("write to an input", message, notice)
            elif notice.kind == "below stack":
                message = (
                    "data that lay below the stack pointer, where an interrupt writes, were read"
                )
                yield self.fault("below the stack pointer", message, notice)
            elif notice.kind == "misaligned stack":
                message = (
                    "a stack pointer that is no multiple of 16, which crashes a chip, was used"
                )
                yield self.fault("misaligned stack", message, notice)

    def _callee(self, call: Notice) -> str:
        """Assembly may call a label of its own, and still keep the convention as a whole."""
        function = self.image.function_around(call.address)
        if not function:
            return UNKNOWN
        is_local = call.address != function.start
        return f"a local routine in {function.name}" if is_local else function.name

    def _lost(self, label: int, use: Notice | None, *, surely: bool) -> Iterator[CellError]:
        """Assembly may agree with assembly on other rules, and pass results in any register."""
        call = self.notices.culprit(label)
        if not call or not self._is_compiled(call):
            return
        if use and surely and not self._is_compiled(use):
            return
        callee, function = self._callee(call), self.image.function_at(call.address)
        after = f"{self.place(use)} used the lost value" if use else "that reached an output"
        message = f"{callee}, called by {self.place(call)}, did not preserve {call.name}; {after}"
        yield CellError("calling convention", message, operation=self.operation, function=function)

    def _undefined(self, what: str, label: int) -> CellError:
        load = self.notices.culprit(label)
        memory = "what an earlier call left on the stack" if label & STALE else "unwritten memory"
        return self.fault("unwritten memory", f"{what} depends on {memory}, read", load)

    def _uses(self, *, surely: bool) -> Iterator[CellError]:
        for use in self.notices.of_kind("lost", *_USES, seen=LOST):
            yield from self._lost(use.seen, use, surely=surely)
        for use in self.notices.of_kind(*_USES, seen=UNDEFINED):
            if not (surely and self._is_doubtful(use)):
                yield self._use_of_undefined(use)

    def _use_of_undefined(self, use: Notice) -> CellError:
        return self._undefined(f"{_USES[use.kind]} in {self.place(use)}", use.seen)

    def _is_doubtful(self, use: Notice) -> bool:
        load = self.notices.culprit(use.seen)
        if not load or use.kind != "branch" or use.seen & STALE:
            return False
        return any(0 <= load.address - start < buffer.size for start, buffer in self._resident)

    def doubtful(self) -> CellError | None:
        """The fault, if a branch on what an output buffer held beforehand proves to be one. Other
        fillings of the buffer can tell."""
        uses = filter(self._is_doubtful, self.notices.of_kind("branch", seen=UNDEFINED))
        return next(map(self._use_of_undefined, uses), None)

    def in_outputs(self) -> Iterator[CellError]:
        """For an operation that returned 0: one that refuses need not write its outputs."""
        for buffer in self._buffers:
            labels = list(self._outputs.get(buffer.name, ()) if buffer.flags & Flag.OUT else ())
            for label in {each & (LOST | CULPRIT) for each in labels if each & LOST}:
                yield from self._lost(label, None, surely=True)
            if undefined := [(i, each) for i, each in enumerate(labels) if each & UNDEFINED]:
                offset, label = undefined[0]
                byte = f"`{buffer.name}[{offset}]`"
                yield (
                    self._undefined(byte, label)
                    if label & CULPRIT
                    else self._unwritten_output(byte)
                )

    def _unwritten_output(self, byte: str) -> CellError:
        """No instruction is to blame, so the place is the start of the outermost function that is
        the implementation's own."""
        starts = [self.image.functions[function].start for function in self._functions]
        frames = frames_at(self.recipe, self.image, starts)
        own = next((frames[start][-1] for start in starts if frames[start][-1].own), None)
        message = f"it returned without writing {byte}" + (f" in {_text(own)}" if own else "")
        function = own.function if own else None
        return CellError("unwritten output", message, operation=self.operation, function=function)

    def on_the_way(self, *, surely: bool = True) -> Iterator[CellError]:
        """Without `surely`, also what is a fault only in a run that went wrong."""
        yield from self._accesses()
        yield from self._uses(surely=surely)

    def clobbers(self) -> dict[str, list[str]]:
        """By function: the registers that it changed itself, and should have preserved. The
        compiler's library has rules of its own."""
        found: dict[str, list[str]] = {}
        for call in self.notices.of_kind("clobber"):
            if not call.seen & LOST and self._frames[call.address][-1].may_be_own:
                names = found.setdefault(self._callee(call), [])
                names += [] if call.name in names else [call.name]
        return found
