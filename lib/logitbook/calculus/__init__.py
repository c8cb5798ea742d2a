"""Formulas that are typeset, proved with SymPy for all sizes, and checked in numbers."""

from .blackboard import Blackboard
from .loss import Loss

__all__ = ["Blackboard", "Loss"]
