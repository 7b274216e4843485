"""Child processes that do not outlive their use, or this program, however it ends."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

# Leads a child's process group. Its input ends when this program does, even by SIGKILL, and it then
# kills the group.
_GUARD = ("/bin/sh", "-c", "read -r line; kill -s KILL 0")
# How soon an interruption, or a parent's end, is noticed.
_LOOK_SECONDS = 0.2

_groups: set[int] = set()
_pools: list[ThreadPoolExecutor] = []
_stopping = threading.Event()


def _kill(group: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def _end_if_interrupted() -> None:
    if _stopping.is_set():
        raise KeyboardInterrupt


@contextmanager
def child(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Start a process in a group of its own, and kill the group on leaving. A child that an
    interruption killed says nothing of its work, so leaving then raises the interruption."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        _GUARD, process_group=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
    ) as guard:
        process = subprocess.Popen(command, process_group=guard.pid, **options)
        _groups.add(guard.pid)
        try:
            _end_if_interrupted()
            yield process
        finally:
            _groups.discard(guard.pid)
            _kill(guard.pid)
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                with suppress(BrokenPipeError):
                    pipe.close()
            _end_if_interrupted()


def run_child(
    command: Sequence[str | Path], seconds: float | None = None, **options: Any
) -> subprocess.CompletedProcess[bytes]:
    """`subprocess.run` for such a child, without input and with its output captured."""
    pipe = subprocess.PIPE
    with child(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, **options) as process:
        output, errors = process.communicate(timeout=seconds)
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


@contextmanager
def on_all_cores(workers: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """A pool of threads whose waiting work is dropped on leaving. An interruption kills every
    child, and no thread starts another until the outermost such pool has ended."""
    pool = ThreadPoolExecutor(workers or len(os.sched_getaffinity(0)))
    _pools.append(pool)
    try:
        yield pool
    except KeyboardInterrupt:
        _stopping.set()
        for group in list(_groups):
            _kill(group)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        _pools.remove(pool)
        if not _pools:
            _stopping.clear()


def outcomes(futures: Iterable[Future[T]]) -> list[T]:
    """Their results, in order. Python handles a signal only when its main thread runs, and one that
    came just before a wait, or to another thread, does not wake it. So no wait is long."""
    found = []
    for future in futures:
        while not future.done():
            wait([future], _LOOK_SECONDS)
        found.append(future.result())
    return found


def end_with_parent() -> None:
    """For a program that another one runs: end when that does, however it ends."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_LOOK_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
