"""Runs a student's notebook within limits, and brings out its answers."""

from .cells import Ran, run_cells
from .watched_kernel import Limits

__all__ = ["Limits", "Ran", "run_cells"]
