"""An exercise's numbers: the book's own, or a student's, which follow from a seed."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")


class Redraw(Exception):
    """These numbers make a poor exercise."""


class Draw:
    """Each method takes the value that the book prints, and returns it if there is no seed."""

    def __init__(self, seed: str | None) -> None:
        self._rng = None if seed is None else random.Random(seed)

    def pick(self, book: T, options: Sequence[T]) -> T:
        # Python promises the same stream in every version only for random().
        return book if self._rng is None else options[int(self._rng.random() * len(options))]

    def integers(self, book: Any, low: int, high: int) -> Any:
        """An integer, or an array shaped like `book`, from `low` to `high` inclusive."""
        drawn = [self.pick(int(a), range(low, high + 1)) for a in np.ravel(book)]
        return np.reshape(drawn, np.shape(book)) if np.ndim(book) else drawn[0]

    def labels(self, book: Sequence[int]) -> Any:
        """Zeros and ones, with at least one of each."""
        y = self.integers(book, 0, 1)
        self.require(0 < y.sum() < len(y))
        return y

    def require(self, condition: Any) -> None:
        if not condition:
            raise Redraw
