"""A change of coordinates that makes the Hessian well conditioned.

Newton's method is affine invariant, so this alters its iterates only by sparing them round-off.
"""

from dataclasses import dataclass

import numpy as np

from logitbook.solver.separation import NEGLIGIBLE, Blocks, triangle
from logitbook.solver.trace import Array, Iterate

from .inputs import Problem


@dataclass(frozen=True, eq=False)
class Basis:
    """The independent columns of X, and how they make the rest: X = X[:, columns] @ C."""

    columns: list[int]
    C: Array
    dependent: dict[int, list[int]]
    """For each column left out, the earlier columns of which it is a combination."""


def column_basis(problem: Problem) -> Basis:
    """Keep each column, from the left, unless the ones already kept make it up to round-off."""
    D = len(problem.names)
    if problem.ridge:  # It picks one minimum out of a trough, so no column is redundant.
        return Basis(list(range(D)), np.eye(D), {})
    size = np.where(problem.sizes > 0, problem.sizes, 1)
    R = triangle(X / size for _, X in problem.blocks())  # X's dependencies, in at most D rows.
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

    problem: Problem
    columns: list[int]
    centre: Array
    whitener: Array
    T: Array
    S: Array

    def blocks(self) -> Blocks:
        """Z in blocks of rows."""
        for rows, X in self.problem.blocks():
            yield rows, (X[:, self.columns] - self.centre) @ self.whitener

    def restored(self, iterate: Iterate) -> Iterate:
        """An iterate in u, as an iterate in w."""
        T, S = self.T, self.S
        g, H = S.T @ iterate.gradient, S.T @ iterate.hessian @ S
        return Iterate(
            T @ iterate.w, iterate.loss, g, H, T @ iterate.d, iterate.t, iterate.decrement
        )


def whitened(problem: Problem, basis: Basis, r: Array) -> Coordinates:
    """Coordinates in which the Hessian Xᵀdiag(r)X + diag(penalty) is the identity."""
    columns, D = basis.columns, len(basis.columns)
    centre = np.zeros((D, D))
    if problem.intercept:
        # Subtracting first keeps the digits of a column such as a timestamp.
        total = np.sum([r[rows] @ X for rows, X in problem.blocks()], axis=0)
        centre[0, 1:] = total[columns[1:]] / total[0]
    mean = centre.sum(axis=0)

    # QR works on the Hessian's square root, whose condition number is the square root of H's.
    R = triangle((X[:, columns] - mean) * np.sqrt(r[rows, None]) for rows, X in problem.blocks())
    if problem.ridge:
        R = triangle([R, np.diag(np.sqrt(problem.penalty))])
    inverse = np.asarray(np.linalg.inv(R), dtype=float)
    T = np.zeros((len(problem.names), D))
    T[columns] = (np.eye(D) - centre) @ inverse
    return Coordinates(problem, columns, mean, inverse, T, R @ (np.eye(D) + centre) @ basis.C)
