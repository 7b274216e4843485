"""A byte stream on which nothing waits for ever."""

import os
import select
import time

from latticebench.errors import CellError


class SilenceError(CellError):
    """The device said nothing in time."""


class ClosedError(CellError):
    """The other end is gone."""

    def __init__(self) -> None:
        super().__init__("crash", "the device went away")


class Line:
    """Two file descriptors, of a process's pipes or of one serial port."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing
        self._buffer = bytearray()
        self._deadline = 0.0
        self._seconds = 0.0
        os.set_blocking(writing, False)

    def allow(self, seconds: float) -> None:
        """Set the time by which all further reads and writes must be done."""
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def _wait(self, descriptor: int, event: int) -> None:
        poll = select.poll()
        poll.register(descriptor, event)
        left = self._deadline - time.monotonic()
        if left <= 0 or not poll.poll(min(left, 86400) * 1000):
            raise SilenceError("hang", f"the device did not answer within {self._seconds:g} s")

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
