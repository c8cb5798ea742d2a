"""From a per-sample loss f(z, y) to its proved derivatives and an objective for Newton's method."""

from .javascript import family_script
from .loss import Loss

__all__ = ["Loss", "family_script"]
