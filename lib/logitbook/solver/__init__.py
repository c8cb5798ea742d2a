"""Newton's method, the logistic objective, and `fit` around them. NumPy only."""

from logitbook.solver.existence import Existence, existence
from logitbook.solver.logistic import logistic, sigmoid
from logitbook.solver.newton import newton
from logitbook.solver.trace import Iterate, Objective, Stop, Trace

__all__ = [
    "Existence",
    "Iterate",
    "Objective",
    "Stop",
    "Trace",
    "existence",
    "logistic",
    "newton",
    "sigmoid",
]
