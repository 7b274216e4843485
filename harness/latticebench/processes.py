"""Child processes that do not outlive their use, or this program."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_running: set[subprocess.Popen[bytes]] = set()
_stopping = threading.Event()


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def child(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a process in a group of its own, and kill the group on leaving."""
    process = subprocess.Popen(command, process_group=0, **options)
    _running.add(process)
    try:
        if _stopping.is_set():
            raise KeyboardInterrupt
        yield process
    finally:
        _running.discard(process)
        _kill(process)
        process.wait()
        for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
            with suppress(BrokenPipeError):
                pipe.close()


def stop_all() -> None:
    """For an interruption: kill every child, and let no thread start another."""
    _stopping.set()
    for process in list(_running):
        _kill(process)


def stopping() -> bool:
    """Whether `stop_all` was called, so that a child's death says nothing of its cell."""
    return _stopping.is_set()
