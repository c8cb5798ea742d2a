"""The rules of differentiation, and the reason that each gives."""

from .differentiation import Differentials, differentials
from .idioms import idiom, negated
from .reasons import Reason

__all__ = ["Differentials", "Reason", "differentials", "idiom", "negated"]
