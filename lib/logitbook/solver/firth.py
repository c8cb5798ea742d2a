"""Firth's penalised logistic loss, F = L − ½ ln det H with H = XᵀRX, and its derivatives."""

import numpy as np
from numpy.typing import ArrayLike

from .logistic import logistic, row_terms, sigmoid
from .separation import null_space
from .trace import Array, Objective


def firth(X: ArrayLike, y: ArrayLike, *, weights: ArrayLike | None = None) -> Objective:
    """The objective w ↦ (F, its gradient, its Hessian), for data as in `logistic`.

    F has a minimum for any labels, but need not be convex. A call costs about N·D³.
    """
    plain = logistic(X, y, weights=weights)
    X = np.asarray(X, dtype=float)
    count = np.ones(len(X)) if weights is None else np.asarray(weights, dtype=float)
    if not count.any() or null_space(X[count > 0]).size:
        raise ValueError(
            "Firth's penalty is infinite at all weights, because XᵀRX is singular. "
            "X needs independent columns, and so at least as many rows as columns."
        )

    def objective(w: Array) -> tuple[float, Array, Array]:
        L, g, H = plain(w)
        z = X @ w
        _, _, r = row_terms(z, np.ones(len(z)))
        skew = 1 - 2 * sigmoid(z)  # dr = skew·r·dz
        # H = TᵀT gives the determinant, and Q the leverages, with no inverse.
        Q, T = np.linalg.qr(np.sqrt(count * r)[:, None] * X)
        if not T.diagonal().all():  # Far out, too many of the r round to 0.
            return np.inf, g, H
        h = np.sum(Q * Q, axis=1)
        # Row j is T⁻ᵀ(∂H/∂wⱼ)T⁻¹, so MMᵀ holds the tr(H⁻¹ ∂H/∂wᵢ H⁻¹ ∂H/∂wⱼ).
        M = np.array([(Q.T @ ((skew * x)[:, None] * Q)).ravel() for x in X.T])
        return (
            float(L - np.log(np.abs(T.diagonal())).sum()),
            g - X.T @ (h * skew) / 2,
            H - X.T @ ((h * (1 - 6 * r))[:, None] * X) / 2 + M @ M.T / 2,
        )

    return objective
