"""`fit`: check the input, run the Newton loop, and say where it ended."""

import warnings

from numpy.typing import ArrayLike

from .inputs import checked_problem
from .result import Fit, FitWarning, Status
from .routes import careful, direct, plain_objective
from .start import starting_point


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
    start: ArrayLike | None = None,
) -> Fit:
    """Fit a logistic regression by Newton's method.

    X has one row per sample and no ones column; a DataFrame's column names are kept. y has two
    classes, and the later in sort order is class 1. Row n counts `weights[n]` times. A `ridge` λ
    adds λ/2·‖w‖² to the loss, sparing the intercept. `start` has the intercept first, and is set
    aside if its loss is higher than that of w = 0.

    Bad input raises ValueError. Any status but `converged` also issues a `FitWarning`.
    """
    problem = checked_problem(X, y, intercept, weights, ridge, start)
    objective = plain_objective(problem)
    w, notes = starting_point(problem, objective)
    conclusion = direct(problem, objective, w) or careful(problem, w)

    result = Fit(
        status=conclusion.status,
        message=" ".join([conclusion.message, *notes]),
        names=problem.names,
        classes=problem.classes,
        stderr=conclusion.stderr,
        trace=conclusion.trace,
        _intercept=problem.intercept,
        _named=problem.named,
    )
    if result.status is not Status.CONVERGED:
        warnings.warn(f"{result.status}: {result.message}", FitWarning, stacklevel=2)
    return result
