"""A change of coordinates that makes the Hessian well conditioned.

Newton's method is affine invariant, so this alters its iterates only by sparing them round-off.
"""

from dataclasses import dataclass

import numpy as np

from logitbook.solver.existence import NEGLIGIBLE, column_sizes
from logitbook.solver.trace import Array, Iterate


@dataclass(frozen=True, eq=False)
class Basis:
    """The independent columns of X, and how they make the rest: X = X[:, columns] @ C."""

    columns: list[int]
    C: Array
    dependent: dict[int, list[int]]
    """For each column left out, the earlier columns of which it is a combination."""


def column_basis(X: Array) -> Basis:
    """Keep each column, from the left, unless the ones already kept make it up to round-off."""
    D = X.shape[1]
    size = column_sizes(X)
    R = np.linalg.qr(X / size, mode="r")  # The same dependencies as X, in at most D rows.
    length = np.linalg.norm(R, axis=0)
    size = size * np.where(length > 0, length, 1)
    R = R / np.where(length > 0, length, 1)

    # Gram-Schmidt: Q = R @ T has an orthonormal column for each column kept, and zeros elsewhere.
    Q, T, C = np.zeros_like(R), np.zeros((D, D)), np.eye(D)
    dependent = {}
    for j in range(D):
        along = Q.T @ R[:, j]
        rest = R[:, j] - Q @ along
        rest -= Q @ (Q.T @ rest)  # A second pass restores orthogonality.
        c, distance = T @ along, np.linalg.norm(rest)
        if distance > NEGLIGIBLE * (1 + np.linalg.norm(c)):
            Q[:, j], T[:, j] = rest / distance, (C[:, j] - c) / distance
        else:
            C[:, j] = c * size[j] / size
            dependent[j] = np.flatnonzero(np.abs(c) > 1e-9 * np.abs(c).max()).tolist()
    columns = [j for j in range(D) if j not in dependent]
    return Basis(columns, C[columns], dependent)


@dataclass(frozen=True, eq=False)
class Coordinates:
    """Features Z and weights u that give the same logits: Zu = Xw for w = Tu and for u = Sw."""

    Z: Array
    T: Array
    S: Array

    def restored(self, iterate: Iterate) -> Iterate:
        """An iterate in u, as an iterate in w."""
        T, S = self.T, self.S
        g, H = S.T @ iterate.gradient, S.T @ iterate.hessian @ S
        return Iterate(
            T @ iterate.w, iterate.loss, g, H, T @ iterate.d, iterate.t, iterate.decrement
        )


def whitened(X: Array, basis: Basis, r: Array, penalty: Array, intercept: bool) -> Coordinates:
    """Coordinates in which the Hessian Xᵀdiag(r)X + diag(penalty) is the identity."""
    centred = X[:, basis.columns]
    D = centred.shape[1]
    centre = np.zeros((D, D))
    if intercept:
        # Subtracting first keeps the digits of a column such as a timestamp.
        centre[0, 1:] = (r / r.sum()) @ centred[:, 1:]
        centred -= centre[0]

    # QR works on the Hessian's square root, whose condition number is the square root of H's.
    R = np.linalg.qr(centred * np.sqrt(r)[:, None], mode="r")
    if penalty.any():
        R = np.linalg.qr(np.vstack([R, np.diag(np.sqrt(penalty))]), mode="r")
    inverse = np.linalg.inv(R)
    T = np.zeros((X.shape[1], D))
    T[basis.columns] = (np.eye(D) - centre) @ inverse
    return Coordinates(centred @ inverse, T, R @ (np.eye(D) + centre) @ basis.C)
