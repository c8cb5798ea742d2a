"""Runs a computation under a time limit.

It runs in another process, because nothing else can be stopped in the middle of a long integer
operation, on every platform and from any thread. The process is kept for the next call.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

T = TypeVar("T")
START_SECONDS = 120

_one_at_a_time = threading.Lock()


def _ready() -> None:
    """Unpickling this function imports the package, and SymPy with it."""


@cache
def _worker() -> Any:
    worker = ProcessPoolExecutor(max_workers=1)
    worker.submit(_ready).result(START_SECONDS)  # Starting up is not charged to the first call.
    return worker


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, or TimeoutError if it does not finish."""
    with _one_at_a_time:
        worker = _worker()
        future = worker.submit(function, *arguments)
        try:
            future.exception(seconds)
        finally:  # Also when the reader interrupts.
            if died := not future.done() or isinstance(future.exception(), BrokenProcessPool):
                _worker.cache_clear()
                worker.shutdown(kill_workers=True)
        if died:
            raise TimeoutError
        result: T = future.result()
        return result
