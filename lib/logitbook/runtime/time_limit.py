"""Runs a computation under a time limit.

It runs in another process, because nothing else can be stopped in the middle of a long integer
operation, on every platform and from any thread. The process is kept for the next call. It is a
plain subprocess, since a member of a `multiprocessing` pool may start no other kind.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """The process that runs worker.py, which one thread uses at a time."""

    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def call(self, job: bytes) -> Any:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            command = [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin
        assert self.process.stdout
        try:
            pickle.dump((sys.path, job), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except BaseException:  # Also when the reader interrupts.
            self.stop()
            raise

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()


_workers = [Worker()]
"""The last is this process's own. The others were inherited by a fork."""


def _leave_to_parent() -> None:
    """A copy of the pipes would take the parent's answers, and keep its worker alive."""
    if process := _workers[-1].process:
        for pipe in (process.stdin, process.stdout):
            pipe.raw.close()  # type: ignore[union-attr]
    _workers.append(Worker())


atexit.register(lambda: _workers[-1].stop())
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_leave_to_parent)


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, or TimeoutError if it does not finish."""
    worker, job = _workers[-1], pickle.dumps((seconds, function, arguments))
    with worker.turn:
        try:
            error, result = worker.call(job)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            raise TimeoutError from None
    if error:
        raise error
    return result  # type: ignore[no-any-return]
