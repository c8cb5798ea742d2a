"""Logistic regression's gradient and Hessian, proved, and put to work in Newton's method."""

from typing import TYPE_CHECKING, Any

from logitbook.solver import fit

if TYPE_CHECKING:
    from logitbook.calculus.checker import check

__all__ = ["check", "fit"]


def __getattr__(name: str) -> Any:
    """Load SymPy only for those who ask for `check`."""
    if name != "check":
        raise AttributeError(f"module 'logitbook' has no attribute {name!r}")
    from logitbook.calculus.checker import check

    return check
