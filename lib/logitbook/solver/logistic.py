"""The logistic loss with its gradient and Hessian, in arithmetic that cannot overflow."""

import numpy as np
from numpy.typing import ArrayLike

from .trace import Array, Objective

BLOCK = 2**16
"""Entries of X handled at a time: few enough to stay in cache, and X is never copied whole."""


def sigmoid(z: ArrayLike) -> Array:
    """σ(z) = 1/(1 + exp(−z)), entry by entry."""
    z = np.asarray(z, dtype=float)
    e = np.exp(-np.abs(z))
    p: Array = np.where(z >= 0, 1.0, e) / (1 + e)
    return p


def row_terms(z: Array, sign: Array) -> tuple[Array, Array, Array]:
    """Each row's loss ℓ, residual p − y and curvature r, from its score and its sign 2y − 1."""
    m = sign * z  # The margin: positive where the label is predicted.
    e = np.exp(-np.abs(m))  # At most 1, so nothing below can overflow.
    total = 1 + e
    loss = np.log1p(e) - np.minimum(m, 0)
    residual = -sign * np.maximum(e, m < 0) / total  # p − y: σ(−m) has e on top, or 1 if m < 0
    r = e / (total * total)  # p(1 − p), without rounding 1 − p to zero
    return loss, residual, r


def logistic(
    X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None, ridge: ArrayLike = 0.0
) -> Objective:
    """The objective w ↦ (L, g, H) of logistic regression.

    X is N×D, ones column included, and y holds 0s and 1s. Row n counts `weights[n]` times.
    A number λ as `ridge` adds λ/2·(w₁² + w₂² + …), sparing w₀; D numbers give each weight its own.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    count = np.ones(y.shape) if weights is None else np.asarray(weights, dtype=float)
    if X.ndim != 2 or not y.shape == count.shape == (len(X),):
        raise ValueError(
            f"X must be N×D, with N labels and N weights; the shapes are {X.shape}, {y.shape} "
            f"and {count.shape}."
        )
    if not np.all((y == 0) | (y == 1)):
        raise ValueError("The labels y must be 0 or 1.")
    N, D = X.shape
    penalty = np.asarray(ridge, dtype=float) * (np.arange(D) > 0 if np.ndim(ridge) == 0 else 1)
    sign = 2 * y - 1
    size = max(BLOCK // max(D, 1), 256)

    def objective(w: Array) -> tuple[float, Array, Array]:
        w = np.asarray(w, dtype=float)
        L, g, H = (penalty * w) @ w / 2, penalty * w, np.diag(penalty)
        for first in range(0, N, size):
            rows = slice(first, first + size)
            loss, residual, r = row_terms(X[rows] @ w, sign[rows])
            B = X[rows] * np.sqrt(count[rows] * r)[:, None]
            L += count[rows] @ loss
            g += X[rows].T @ (count[rows] * residual)
            H += B.T @ B  # XᵀRX, exactly symmetric and with no N×N matrix
        return float(L), g, H

    return objective
