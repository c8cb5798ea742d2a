"""Does the logistic loss have a minimum? Read the answer from Newton's own iterates.

Write aₙ = (2yₙ − 1)xₙ, so that the margins are mₙ = aₙ·w. Exactly one of these holds:

- some v has every aₙ·v > 0: complete separation;
- failing that, some v has every aₙ·v ≥ 0, not all zero: quasi-complete separation;
- the aₙ cancel under positive weights, and the minimum exists (Stiemke's lemma).

Each verdict below rests on finding that v or those weights, never on the size of w.
"""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook.solver.logistic import sigmoid
from logitbook.solver.step import curvatures
from logitbook.solver.trace import Array, Iterate, Trace

NEGLIGIBLE = 1e-13
"""A sum that cancels to this share of its terms' size counts as zero."""
RESOLVED = 1e-10
"""Curvatures above this leave several correct digits in the Newton step."""


class Existence(StrEnum):
    MINIMUM = "minimum"
    COMPLETE_SEPARATION = "complete_separation"
    QUASI_SEPARATION = "quasi_separation"
    UNDECIDED = "undecided"
    """The trace proves nothing: it stopped early, diverged, or ran out of digits."""


def existence(X: ArrayLike, y: ArrayLike, trace: Trace) -> Existence:
    """The verdict on the data, from a trace of `logistic(X, y)` with no ridge."""
    A = np.asarray(X, dtype=float) * (2 * np.asarray(y, dtype=float) - 1)[:, None]
    best = min(reversed(trace.iterates), key=lambda iterate: iterate.loss)
    # Separation goes first, so that points tied but for round-off do not count as overlapping.
    separated, _ = separation(A, best.w)
    if separated.any():
        return Existence.COMPLETE_SEPARATION if separated.all() else Existence.QUASI_SEPARATION
    rank = A.shape[1] - null_space(A).shape[1]
    return Existence.MINIMUM if proves_minimum(best, A, rank) else Existence.UNDECIDED


def proves_minimum(iterate: Iterate, A: Array, rank: int) -> bool:
    """Whether the Newton step at this iterate shows that a minimum exists.

    With qₙ = σ(−mₙ), the equation Hd = −g says Σ qₙ(1 − (1 − qₙ) aₙ·d) aₙ = 0, and these weights
    are positive if every aₙ·d < 1. Asking for ½ leaves room for round-off, provided that H has
    lost none of the `rank` directions of X. Rows whose qₙ underflows are in neither g nor H, and
    the proof stands without them: more rows cannot separate data of full rank that overlaps.
    """
    gains = (A @ iterate.d)[sigmoid(-(A @ iterate.w)) > 0]
    c, _ = curvatures(iterate.hessian)
    solved = iterate.d.any() or not iterate.gradient.any()  # d = 0 also marks a failed step.
    return bool(solved and np.sum(c > RESOLVED) >= rank and np.all(gains < 0.5))


def separation(A: Array, w: Array) -> tuple[NDArray[np.bool_], Array]:
    """The rows with aₙ·v > 0, and a v that leaves all others at zero. No rows if none is found.

    Far along Newton's path w is a large multiple of such a v plus a bounded part. Rows that
    refuse a positive margin are tied to the boundary, and w is projected to leave them at zero.
    Each round removes a dimension.
    """
    m = A @ w
    tied = np.zeros(len(A), dtype=bool)
    v, noise = w, NEGLIGIBLE * (np.abs(A) @ np.abs(w))
    while (refusing := ~tied & (A @ v <= noise)).any():
        # A row with a large margin may be refusing only because the projection is unfinished.
        tied |= refusing & (m <= max(m[refusing].min(), 0) + 1)
        free = null_space(A[tied])
        if not free.size:
            return np.zeros(len(A), dtype=bool), np.zeros(len(w))
        scale = column_sizes(A[tied], otherwise=column_sizes(A))
        size = np.linalg.norm(A / scale, axis=1)
        B = (A / scale) @ free
        tied |= np.linalg.norm(B, axis=1) <= NEGLIGIBLE * size
        # Nearest to w by margins rather than by weights, which depend on units and origins.
        U, s, Vt = np.linalg.svd(B[~tied] / size[~tied, None], full_matrices=False)
        real = s > NEGLIGIBLE
        u = free @ Vt[real].T @ (U[:, real].T @ (m[~tied] / size[~tied]) / s[real])
        v, noise = u / scale, NEGLIGIBLE * size * np.linalg.norm(u)
    return ~tied, v


def column_sizes(A: Array, otherwise: Array | float = 1.0) -> Array:
    """The largest magnitude in each column, or `otherwise` for a column of zeros."""
    sizes = np.maximum(A.max(axis=0, initial=0), -A.min(axis=0, initial=0))
    return np.where(sizes > 0, sizes, otherwise)


def null_space(A: Array) -> Array:
    """Orthonormal columns spanning the null space of A / column_sizes(A)."""
    _, s, Vt = np.linalg.svd(np.linalg.qr(A / column_sizes(A), mode="r"))
    return np.asarray(Vt[np.sum(s > NEGLIGIBLE * s.max(initial=0)) :].T, dtype=float)
