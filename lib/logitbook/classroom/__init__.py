"""Exercises that answer back, and the tools to set and grade them."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .marking import mark

__all__ = ["mark"]


def __getattr__(name: str) -> Any:
    """A grader's kernel imports part of this package, and should not wait for SymPy."""
    if name != "mark":
        raise AttributeError(f"module 'logitbook.classroom' has no attribute {name!r}")
    from .marking import mark

    return mark
