"""Runs a computation under a time limit.

It runs in another process, because nothing else can be stopped in the middle of a long integer
operation, on every platform and from any thread. The process is kept for the next call.
"""

import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

T = TypeVar("T")
START_SECONDS = 120

_one_at_a_time = threading.Lock()


def _load(module: str) -> None:
    import_module(module)


@cache
def _worker() -> Any:
    return ProcessPoolExecutor(max_workers=1)


@cache
def _prepare(worker: Any, module: str) -> None:
    """Starting up and importing are not charged to the first call."""
    worker.submit(_load, module).result(START_SECONDS)


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, or TimeoutError if it does not finish."""
    with _one_at_a_time:
        worker = _worker()
        try:
            _prepare(worker, function.__module__)
            future = worker.submit(function, *arguments)
            if isinstance(future.exception(seconds), BrokenProcessPool):
                raise TimeoutError
        except BaseException:  # Also when the reader interrupts.
            _worker.cache_clear()
            _prepare.cache_clear()
            worker.shutdown(kill_workers=True)
            raise
        result: T = future.result()
        return result
