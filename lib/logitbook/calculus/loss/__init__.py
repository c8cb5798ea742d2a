"""From a per-sample loss f(z, y) to its proved derivatives and an objective for Newton's method."""

from .loss import Loss

__all__ = ["Loss"]
