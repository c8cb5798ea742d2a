"""From a per-sample loss f(z, y) to its proved derivatives and an objective for Newton's method."""

from .loss import Loss
from .program import Operand, Program

__all__ = ["Loss", "Operand", "Program"]
