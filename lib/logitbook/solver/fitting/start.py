"""Where Newton's method begins."""

import numpy as np

from logitbook.solver.existence import RESOLVED
from logitbook.solver.logistic import logistic, sigmoid
from logitbook.solver.newton import newton
from logitbook.solver.step import curvatures
from logitbook.solver.trace import Array, Objective

from . import advice
from .inputs import Problem

MANY_ROWS = 50_000
"""From here on, a fit to a sample of the rows saves more passes over X than it costs."""
CHEAP_STEPS = 3


@np.errstate(all="ignore")  # A start that overflows is worse than zero.
def starting_point(problem: Problem, objective: Objective) -> tuple[Array, list[str]]:
    """The user's start, else a sample's fit, or zero if that is better; and what to say of it."""
    N, D = len(problem.sign), len(problem.names)
    zero = np.zeros(D)
    stride = int(np.sqrt(N / D) / 5) | 1  # Odd, because the rows of many files come in pairs.
    if problem.start is not None:
        w, if_used, if_not = problem.start, [], [advice.START_SET_ASIDE]
    elif N >= MANY_ROWS and stride > 3:
        w, if_used, if_not = _fit_to_sample(problem, stride), [advice.sampled(stride)], []
    else:
        return zero, []
    if not w.any() or objective(w)[0] <= problem.weights.sum() * np.log(2):
        return w, if_used
    return zero, if_not


def _fit_to_sample(problem: Problem, stride: int) -> Array:
    """A rough minimum, from one row in `stride`. A poor one costs steps, never accuracy."""
    rows = slice(None, None, stride)
    X, weights = problem.with_ones(problem.features[rows]), problem.weights[rows]
    centre = np.zeros(X.shape[1])
    if problem.intercept:
        centre[1:] = X[:, 1:].mean(axis=0)
    X = X - centre
    # A sample can be separated where the whole is not. A light ridge keeps its weights modest.
    ridge = problem.penalty / stride + weights.mean() * np.abs(X).max(axis=0) ** 2 / 4
    objective = logistic(X, problem.sign[rows] > 0, weights=weights, ridge=ridge)
    # A decrement of 1 is about a standard error, and the sample is no more accurate than that.
    run = newton(objective, np.zeros(len(centre)), max_steps=10, tolerance=np.sqrt(weights.mean()))
    back = np.eye(len(centre))  # From weights for the centred columns to w.
    back[0] -= centre
    c, V = curvatures(stride * run[-1].hessian)
    root = back @ V[:, c > RESOLVED] / np.sqrt(c[c > RESOLVED])
    return _polished(problem, back @ (run[-1].w + run[-1].d), root)


def _polished(problem: Problem, w: Array, root: Array) -> Array:
    """Newton steps with the true gradient but the sample's H⁻¹ = root @ root.T, while they help.

    A gradient costs N·D operations and a Hessian N·D², so these steps are cheap.
    """
    best, least = w, np.inf
    for _ in range(CHEAP_STEPS):
        slope = root.T @ _gradient(problem, w)
        decrement = float(np.linalg.norm(slope))
        if not decrement < least / 2:
            return best
        best, least, w = w, decrement, w - root @ slope
    return w


def _gradient(problem: Problem, w: Array) -> Array:
    g, k = problem.penalty * w, int(problem.intercept)
    for rows, X in problem.features.blocks():
        p = sigmoid(X @ w[k:] + w[:k].sum())
        residual = problem.weights[rows] * (p - (problem.sign[rows] > 0))
        g[:k] += residual.sum()
        g[k:] += residual @ X
    return g
