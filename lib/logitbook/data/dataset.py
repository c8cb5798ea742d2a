"""Labelled points in the plane."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features X (N×2, with no ones column) and labels y (N,) of 0s and 1s, both read-only."""

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    axes: tuple[str, str] = ("x₁", "x₂")
    """What the two features measure, with units."""
    classes: tuple[str, str] = ("class 0", "class 1")
    """What y = 0 and y = 1 stand for."""

    def __post_init__(self) -> None:
        X, y = np.array(self.X, dtype=float), np.array(self.y, dtype=float)
        if X.size == 0:
            X = X.reshape(0, 2)
        if y.ndim != 1 or X.shape != (len(y), 2):
            raise ValueError(f"X must be N×2 with N labels; the shapes are {X.shape}, {y.shape}.")
        if not np.isfinite(X).all():
            raise ValueError(f"X[{np.argwhere(~np.isfinite(X))[0, 0]}] is not finite.")
        if not np.isin(y, (0, 1)).all():
            raise ValueError("The labels y must be 0 or 1.")
        for name, array in (("X", X), ("y", y)):
            array.flags.writeable = False
            object.__setattr__(self, name, array)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def design(self) -> NDArray[np.float64]:
        """The N×3 design matrix: a column of ones, then the features."""
        return np.column_stack([np.ones(len(self)), self.X])

    def sample(self, n: int, *, seed: int = 0) -> Self:
        """n of the points, drawn at random with the classes kept in proportion."""
        if not 0 <= n <= len(self):
            raise ValueError(f"Cannot take {n} points from {len(self)}.")
        zeros, ones = np.flatnonzero(self.y == 0), np.flatnonzero(self.y == 1)
        k = round(n * len(ones) / max(len(self), 1))
        if n >= 2 and len(zeros) and len(ones):
            k = min(max(k, 1), n - 1)  # A rare class keeps at least one point.
        # RandomState's stream is frozen, so the book's numbers survive a new NumPy.
        shuffled = np.random.RandomState(seed).permutation
        rows = np.sort(np.concatenate([shuffled(zeros)[: n - k], shuffled(ones)[:k]]))
        return replace(self, X=self.X[rows], y=self.y[rows])
