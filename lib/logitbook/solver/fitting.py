"""`fit`: check the input, condition it, run the Newton loop, and diagnose where it ended."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logitbook.solver import advice
from logitbook.solver.conditioning import Basis, Coordinates, column_basis, whitened
from logitbook.solver.existence import proves_minimum, separation
from logitbook.solver.inputs import Problem, checked_problem
from logitbook.solver.logistic import logistic, sigmoid
from logitbook.solver.newton import newton
from logitbook.solver.result import Fit, FitWarning, Status
from logitbook.solver.step import curvatures
from logitbook.solver.trace import Array, Iterate, Objective, Trace, read_only

ROUNDS = 4
STEPS_PER_ROUND = 60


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
    D = len(problem.names)
    # A ridge picks one minimum out of a trough, so with it no column is redundant.
    basis = Basis(list(range(D)), np.eye(D), {}) if problem.ridge else column_basis(problem.X)

    w, notes = problem.start, []
    if w.any() and not _no_worse_than_zero(problem, w):
        w, notes = np.zeros(D), [advice.START_SET_ASIDE]
    outcome = _minimise(problem, basis, w)
    if basis.dependent:
        notes.insert(0, advice.dependence(problem, basis))

    result = Fit(
        status=outcome.status,
        message=" ".join([outcome.message, *notes]),
        names=problem.names,
        classes=problem.classes,
        stderr=outcome.stderr,
        trace=outcome.trace,
        _intercept=problem.intercept,
        _named=problem.named,
    )
    if result.status is not Status.CONVERGED:
        warnings.warn(f"{result.status}: {result.message}", FitWarning, stacklevel=2)
    return result


@dataclass(frozen=True)
class _Outcome:
    status: Status
    message: str
    trace: Trace
    stderr: Array | None = None


def _minimise(problem: Problem, basis: Basis, w: Array) -> _Outcome:
    """Run Newton until its iterates prove either that the minimum exists or that it does not.

    One round is nearly always enough. If the Hessian has drifted too far from the identity for a
    proof, as with a huge outlier, the next round whitens it afresh and looks closer.
    """
    X, sign, counts = problem.X, 2 * problem.y - 1, problem.weights
    penalty = _penalty(problem)
    # Scale with the weights, so that the lightest row matters, as far as 16 digits allow.
    tolerance = 1e-8 * np.sqrt(max(min(counts.min(), 1), counts.sum() * 1e-12))
    # The weights can only run off along columns that no penalty holds back.
    free = [j for j in basis.columns if penalty[j] == 0]

    r = counts / 4
    iterates: list[Iterate] = []
    for k in range(ROUNDS):
        frame = whitened(X, basis, r, penalty, problem.intercept)
        objective = _objective(problem, frame)
        run = newton(
            objective, frame.S @ w, max_steps=STEPS_PER_ROUND, tolerance=tolerance / 100**k
        )
        iterates[-1:] = [frame.restored(iterate) for iterate in run]
        trace, last, w = Trace(tuple(iterates), run.stop), run[-1], iterates[-1].w

        v = np.zeros(len(w))
        separated, v[free] = separation(sign[:, None] * X[:, free], w[free])
        if separated.any():
            status = Status.COMPLETE_SEPARATION if separated.all() else Status.QUASI_SEPARATION
            return _Outcome(status, advice.separation(problem, separated, v), trace)

        # With a ridge, and the intercept not running off, no row can object to a minimum.
        A = frame.Z[:0] if problem.ridge else sign[:, None] * frame.Z
        if last.decrement <= tolerance and proves_minimum(last, A, rank=len(last.w)):
            if basis.dependent:
                return _Outcome(Status.RANK_DEFICIENT, advice.NOT_UNIQUE, trace)
            stderr = None if problem.ridge else _standard_errors(frame, last.hessian)
            return _Outcome(Status.CONVERGED, advice.convergence(problem, trace), trace, stderr)

        z = frame.Z @ last.w
        r = counts * np.maximum(sigmoid(z) * sigmoid(-z), 1e-30)
    return _Outcome(Status.MAX_STEPS, advice.UNDECIDED, trace)


def _penalty(problem: Problem) -> Array:
    """The ridge on each weight."""
    return np.where(np.arange(len(problem.names)) < problem.intercept, 0.0, problem.ridge)


def _objective(problem: Problem, frame: Coordinates) -> Objective:
    """The loss as a function of u. The ridge is on w = Tu, so in u it is no longer diagonal."""
    likelihood = logistic(frame.Z, problem.y, weights=problem.weights)
    B = np.sqrt(_penalty(problem))[:, None] * frame.T
    P = B.T @ B

    def objective(u: Array) -> tuple[float, Array, Array]:
        L, g, H = likelihood(u)
        b = B @ u
        return L + float(b @ b) / 2, g + B.T @ b, H + P

    return objective


@np.errstate(all="ignore")  # A start that overflows is worse than zero.
def _no_worse_than_zero(problem: Problem, w: Array) -> bool:
    objective = logistic(problem.X, problem.y, weights=problem.weights, ridge=_penalty(problem))
    return bool(objective(w)[0] <= problem.weights.sum() * np.log(2))


def _standard_errors(frame: Coordinates, H: Array) -> Array:
    """√diag(H⁻¹) for w, from the Hessian in u, where inverting it loses no digits."""
    c, V = curvatures(H)
    return read_only(np.hypot.reduce(frame.T @ V / np.sqrt(c), axis=1, initial=0))
