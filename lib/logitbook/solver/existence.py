"""Does the logistic loss have a minimum? Read the answer from Newton's own iterates.

Write aₙ = (2yₙ − 1)xₙ, so that the margins are mₙ = aₙ·w. Exactly one of these holds:

- some v has every aₙ·v > 0: complete separation;
- failing that, some v has every aₙ·v ≥ 0, not all zero: quasi-complete separation;
- the aₙ cancel under positive weights, and the minimum exists (Stiemke's lemma).

Each verdict below rests on finding that v or those weights, never on the size of w.
"""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from .logistic import sigmoid
from .separation import null_space, separation
from .step import curvatures
from .trace import Array, Iterate, Trace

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
    separated, _ = separation(lambda: [(slice(None), A)], best.w)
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
