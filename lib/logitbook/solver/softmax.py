"""The softmax loss of K classes with its gradient and block Hessian, free of overflow.

The weights of all classes lie in one vector, class by class: w.reshape(K, D)[c] is class c's.
"""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from .existence import RESOLVED, Existence
from .separation import null_space, separation
from .step import curvatures
from .trace import Array, Objective, Trace


def log_probabilities(Z: Array) -> Array:
    """ln P, from scores with the classes along the last axis."""
    top = Z.argmax(axis=-1, keepdims=True)
    shifted = Z - np.take_along_axis(Z, top, axis=-1)  # At most 0, so exp cannot overflow.
    others = np.exp(shifted)
    np.put_along_axis(others, top, 0.0, axis=-1)  # log1p adds this 1 without losing the rest.
    return np.asarray(shifted - np.log1p(others.sum(axis=-1, keepdims=True)))


def softmax(X: ArrayLike, y: ArrayLike, K: int, *, ridge: float = 0.0) -> Objective:
    """The objective w ↦ (L, g, H) of softmax regression, with K·D weights.

    X is N×D, ones column included, and y holds classes from 0 to K − 1. A `ridge` λ adds λ/2 times
    the square of each weight but the K intercepts. H is singular, which `newton` allows.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if X.ndim != 2 or y.shape != (len(X),):
        raise ValueError(f"X must be N×D, with N labels; the shapes are {X.shape} and {y.shape}.")
    if K < 2:
        raise ValueError(f"There must be at least two classes; K is {K}.")
    if not np.isin(y, range(K)).all():
        raise ValueError(f"The labels y must be whole numbers from 0 to {K - 1}.")
    if not 0 <= ridge < np.inf:
        raise ValueError(f"The ridge must be a number of 0 or more; it is {ridge}.")
    D = X.shape[1]
    Y = y[:, None] == np.arange(K)
    penalty = np.tile(ridge * (np.arange(D) > 0), K).astype(float)

    def objective(w: Array) -> tuple[float, Array, Array]:
        w = np.asarray(w, dtype=float)
        if w.shape != (K * D,):
            raise ValueError(f"w must be {K * D} numbers, {D} for each class; it is {w.shape}.")
        ln_P = log_probabilities(X @ w.reshape(K, D).T)
        P = np.exp(ln_P)
        residual = np.where(Y, np.expm1(ln_P), P)  # P − Y, without rounding p − 1 to zero
        H = np.zeros((K, D, K, D))
        for c, e in combinations(range(K), 2):
            B = X * np.sqrt(P[:, c] * P[:, e])[:, None]
            block = B.T @ B
            H[c, :, e] = H[e, :, c] = -block
            # 1 − p is the sum of the other probabilities, so each row of blocks adds up to zero.
            H[c, :, c] += block
            H[e, :, e] += block
        L = (penalty * w) @ w / 2 - ln_P[Y].sum()
        g = (residual.T @ X).ravel() + penalty * w
        return float(L), g, H.reshape(K * D, K * D) + np.diag(penalty)

    return objective


def softmax_existence(X: Array, y: Array, trace: Trace) -> Existence:
    """The verdict on the data, from a trace of `softmax` with no ridge. See existence.py.

    A sample has one margin for each wrong class c: its own score minus that of c. These margins
    are A·v, where v holds each later class's weights minus those of class 0.
    """
    best = min(reversed(trace.iterates), key=lambda iterate: iterate.loss)
    D = X.shape[1]
    W, steps = best.w.reshape(-1, D), best.d.reshape(-1, D)
    unit = np.eye(len(W))
    n, c = np.nonzero(y[:, None] != np.arange(len(W)))
    signs = (unit[y[n].astype(int)] - unit[c])[:, 1:]
    A = (signs[:, :, None] * X[n, None, :]).reshape(len(n), -1)
    separated, _ = separation(lambda: [(slice(None), A)], (W[1:] - W[0]).ravel())
    if separated.any():
        return Existence.COMPLETE_SEPARATION if separated.all() else Existence.QUASI_SEPARATION

    # If d changes the scores by u, then Hd = −g says that the rows of A cancel under the weights
    # p_c(1 + u_c − Σ pₑuₑ). These are positive if no sample's u spreads as far as 1.
    modest = np.all(np.ptp(X @ steps.T, axis=1) < 0.5)
    solved = best.d.any() or not best.gradient.any()
    rank = A.shape[1] - null_space(A).shape[1]
    resolved = np.sum(curvatures(best.hessian)[0] > RESOLVED) >= rank
    return Existence.MINIMUM if modest and solved and resolved else Existence.UNDECIDED
