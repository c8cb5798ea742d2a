"""Newton's method, the logistic objective, and `fit` around them. NumPy only."""

from logitbook.solver.existence import Existence, existence
from logitbook.solver.fitting import fit
from logitbook.solver.logistic import logistic, sigmoid
from logitbook.solver.newton import newton
from logitbook.solver.result import Fit, FitWarning, Status
from logitbook.solver.trace import Iterate, Objective, Stop, Trace

__all__ = [
    "Existence",
    "Fit",
    "FitWarning",
    "Iterate",
    "Objective",
    "Status",
    "Stop",
    "Trace",
    "existence",
    "fit",
    "logistic",
    "newton",
    "sigmoid",
]
