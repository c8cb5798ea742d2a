"""Formulas that are typeset, proved with SymPy for all sizes, and checked in numbers."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

if TYPE_CHECKING:
    from .blackboard import Blackboard
    from .loss import Loss
else:
    __getattr__ = on_first_use(__name__, Blackboard=".blackboard", Loss=".loss")

__all__ = ["Blackboard", "Loss"]
