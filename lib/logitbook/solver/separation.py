"""The search for a direction v that gives no signed row aₙ = (2yₙ − 1)xₙ a negative margin."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from .trace import Array

NEGLIGIBLE = 1e-13
"""A sum that cancels to this share of its terms' size counts as zero."""

Mask = NDArray[np.bool_]
Blocks = Iterable[tuple[slice, Array]]
"""A matrix, a few rows at a time: which rows, and their entries."""


def separation(signed: Callable[[], Blocks], w: Array) -> tuple[Mask, Array]:
    """The rows with aₙ·v > 0, and a v that leaves all others at zero. No rows if none is found.

    Far along Newton's path w is a large multiple of such a v plus a bounded part. Rows that
    refuse a positive margin are tied to the boundary, and w is projected to leave them at zero.
    Each round removes a dimension.
    """
    refusing = np.concatenate([A @ w <= NEGLIGIBLE * (np.abs(A) @ np.abs(w)) for _, A in signed()])
    tied, v = np.zeros(len(refusing), dtype=bool), w
    while refusing.any():
        # A row with a large margin may be refusing only because the projection is unfinished.
        least = min((A @ w).min(where=refusing[rows], initial=np.inf) for rows, A in signed())
        for rows, A in signed():
            tied[rows] |= refusing[rows] & (A @ w <= max(least, 0) + 1)

        scale = column_sizes(A for _, A in signed())
        scale = column_sizes((A[tied[rows]] for rows, A in signed()), otherwise=scale)
        free = _kernel(triangle(A[tied[rows]] / scale for rows, A in signed()))
        if not free.size:
            return np.zeros(len(tied), dtype=bool), np.zeros(len(w))

        # The nearest to w by margins rather than by weights, which depend on units and origins.
        parts = []
        for rows, A in signed():
            size, B = np.linalg.norm(A / scale, axis=1), (A / scale) @ free
            tied[rows] |= np.linalg.norm(B, axis=1) <= NEGLIGIBLE * size
            loose = ~tied[rows]
            parts.append(triangle([np.c_[B, A @ w][loose] / size[loose, None]]))
        u = free @ _least_squares(triangle(parts))

        v = u / scale
        for rows, A in signed():
            noise = NEGLIGIBLE * np.linalg.norm(A / scale, axis=1) * np.linalg.norm(u)
            refusing[rows] = ~tied[rows] & (A @ v <= noise)
    return ~tied, v


def null_space(A: Array) -> Array:
    """Orthonormal columns spanning the null space of A, once its columns are scaled to size 1."""
    return _kernel(triangle([A / column_sizes([A])]))


def column_sizes(blocks: Iterable[Array], otherwise: Array | float = 1.0) -> Array:
    """The largest magnitude in each column of these blocks, or `otherwise` where all are zero."""
    sizes = np.max([np.abs(block).max(axis=0, initial=0) for block in blocks], axis=0)
    return np.where(sizes > 0, sizes, otherwise)


def triangle(blocks: Iterable[Array]) -> Array:
    """The R in the QR factorisation of these blocks, were they stacked."""
    stacked = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return np.asarray(np.linalg.qr(stacked, mode="r"), dtype=float)


def _kernel(R: Array) -> Array:
    _, s, Vt = np.linalg.svd(R)
    return np.asarray(Vt[np.sum(s > NEGLIGIBLE * s.max(initial=0)) :].T, dtype=float)


def _least_squares(augmented: Array) -> Array:
    """The shortest u that brings Bu nearest to b, given [B b] with rows of B no longer than 1."""
    U, s, Vt = np.linalg.svd(augmented[:, :-1], full_matrices=False)
    real = s > NEGLIGIBLE
    return np.asarray(Vt[real].T @ (U[:, real].T @ augmented[:, -1] / s[real]))
