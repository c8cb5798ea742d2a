"""Logistic regression's gradient and Hessian, proved, and put to work in Newton's method."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

from .solver import fit

if TYPE_CHECKING:
    from .calculus.checker import check
    from .calculus.deriver import derive
else:
    __getattr__ = on_first_use(__name__, check=".calculus.checker", derive=".calculus.deriver")

__all__ = ["check", "derive", "fit"]
