"""Inside WebAssembly, where there is one process: calls from outside, and time limits."""

import json
import signal
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")


class _Overrun(BaseException):
    """Not an Exception, so that the computation does not take it for a fault of its own."""


def _ring(*_: object) -> None:
    raise _Overrun


def call(module: str, name: str, given: str) -> str:
    return json.dumps(getattr(import_module(module), name)(*json.loads(given)))


def within(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """As in time_limit.py, but it cannot stop one long operation. Only the host can."""
    clock = import_module("_clock")
    signal.signal(signal.SIGALRM, _ring)
    try:
        try:
            clock.set(seconds)
            return function(*arguments)
        finally:
            signal.signal(signal.SIGALRM, lambda *_: None)
            clock.set(0)
    except _Overrun as overrun:
        clock.set(0)
        raise TimeoutError().with_traceback(overrun.__traceback__) from None
