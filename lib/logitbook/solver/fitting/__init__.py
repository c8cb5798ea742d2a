"""`fit`: the solver, made robust and fast for a reader's own data."""

from .regression import fit
from .result import Fit, FitWarning, Status

__all__ = ["Fit", "FitWarning", "Status", "fit"]
