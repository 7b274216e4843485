"""A byte stream on which nothing waits for ever."""

import os
import select
import time
from collections.abc import Callable
from pathlib import Path

from latticebench.errors import CellError

# How often a waiting line looks at its clock.
LOOK_SECONDS = 1.0


class SilenceError(CellError):
    """The device said nothing in time."""


class ClosedError(CellError):
    """The other end is gone."""

    def __init__(self) -> None:
        super().__init__("crash", "the device went away")


class WorkClock:
    """Seconds that a process and this thread have worked, or that the process has slept. Unlike
    real time it does not run on while they wait for a busy computer."""

    def __init__(self, pid: int) -> None:
        self._stat = Path(f"/proc/{pid}/stat")
        self._ticks, self._read_at, self._slept = 0, time.monotonic(), 0.0

    def __call__(self) -> float:
        """Now."""
        user, system = self._stat.read_text().rpartition(")")[2].split()[11:13]
        ticks, now = int(user) + int(system), time.monotonic()
        if ticks == self._ticks:
            self._slept += now - self._read_at
        self._ticks, self._read_at = ticks, now
        return ticks / os.sysconf("SC_CLK_TCK") + self._slept + time.thread_time()


class Line:
    """Two file descriptors, of a process's pipes or of one serial port."""

    def __init__(
        self, reading: int, writing: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._reading, self._writing, self._clock = reading, writing, clock
        self._buffer = bytearray()
        self._seconds = self._deadline = self._next_look = 0.0
        os.set_blocking(writing, False)

    def allow(self, seconds: float) -> None:
        """Set the time within which all further reads and writes must be done."""
        self._seconds, self._deadline = seconds, self._clock() + seconds
        self._next_look = time.monotonic() + min(seconds, LOOK_SECONDS)

    def _wait(self, descriptor: int, event: int) -> None:
        poll = select.poll()
        poll.register(descriptor, event)
        while True:
            if time.monotonic() >= self._next_look:
                if self._clock() >= self._deadline:
                    raise SilenceError("hang", f"no answer within {self._seconds:g} s")
                self._next_look = time.monotonic() + LOOK_SECONDS
            if poll.poll(max(0, self._next_look - time.monotonic()) * 1000):
                return

    def read(self, count: int) -> bytes:
        """Exactly `count` bytes."""
        while len(self._buffer) < count:
            self._wait(self._reading, select.POLLIN)
            try:
                more = os.read(self._reading, 2**16)
            except OSError as error:
                raise ClosedError from error
            if not more:
                raise ClosedError
            self._buffer += more
        taken = bytes(self._buffer[:count])
        del self._buffer[:count]
        return taken

    def write(self, data: bytes) -> None:
        """All of `data`."""
        while data:
            self._wait(self._writing, select.POLLOUT)
            try:
                data = data[os.write(self._writing, data) :]
            except OSError as error:
                raise ClosedError from error
