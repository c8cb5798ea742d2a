"""Labelled points in the plane."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features X (N×2, with no ones column) and labels y (N,), both read-only.

    The labels are 0 and 1, and also 2 if three `classes` are named.
    """

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    axes: tuple[str, str] = ("x₁", "x₂")
    """What the two features measure, with units."""
    classes: tuple[str, ...] = ("class 0", "class 1")
    """What y = 0, y = 1 and perhaps y = 2 stand for."""

    def __post_init__(self) -> None:
        X, y = np.array(self.X, dtype=float), np.array(self.y, dtype=float)
        if X.size == 0:
            X = X.reshape(0, 2)
        if y.ndim != 1 or X.shape != (len(y), 2):
            raise ValueError(f"X must be N×2 with N labels; the shapes are {X.shape}, {y.shape}.")
        if not np.isfinite(X).all():
            raise ValueError(f"X[{np.argwhere(~np.isfinite(X))[0, 0]}] is not finite.")
        if len(self.classes) not in (2, 3):
            raise ValueError(f"Name two or three classes, not {len(self.classes)}.")
        if not np.isin(y, range(len(self.classes))).all():
            allowed = "0, 1 or 2" if self.classes[2:] else "0 or 1, unless three classes are named"
            raise ValueError(f"The labels y must be {allowed}.")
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
        groups = [np.flatnonzero(self.y == k) for k in range(len(self.classes))]
        groups = [group for group in groups if len(group)]
        counts, left, pool = [0] * len(groups), n, len(self)
        for k, group in reversed(list(enumerate(groups))):
            counts[k] = round(left * len(group) / pool)
            if n >= len(groups):
                counts[k] = min(max(counts[k], 1), left - k)  # A rare class keeps a point.
            left, pool = left - counts[k], pool - len(group)
        # RandomState's stream is frozen, so the book's numbers survive a new NumPy.
        shuffled = np.random.RandomState(seed).permutation
        rows = sorted(row for g, k in zip(groups, counts, strict=True) for row in shuffled(g)[:k])
        return replace(self, X=self.X[rows], y=self.y[rows])
