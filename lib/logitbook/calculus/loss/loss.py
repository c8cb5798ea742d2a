"""`Loss`: what a reader holds, from their text to an objective for Newton's method."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logitbook.calculus.formula import Domain, canonical
from logitbook.runtime import within

from .analysis import TWO_LABELS, analyse
from .program import Array

SECONDS = 30
BLOCK = 2**17
"""Entries of X handled at a time, so that the working arrays stay in cache."""
MOST_ROWS = 2**14
MOST_CONSTANTS = 30
LABELS: dict[str, tuple[str, Callable[[Array], ArrayLike]]] = {
    "binary": ("0 or 1", lambda y: (y == 0) | (y == 1)),
    "sign": ("-1 or 1", lambda y: abs(y) == 1),
    "count": ("whole numbers from 0 up", lambda y: y == abs(y) // 1),
    "real": ("finite", np.isfinite),
}


def _exact(constants: Mapping[str, float]) -> dict[str, Fraction]:
    if not isinstance(constants, Mapping) or len(constants) > MOST_CONSTANTS:
        raise ValueError(f'Give up to {MOST_CONSTANTS} constants by name, such as {{"c": 2}}.')
    for name, value in constants.items():
        if not (isinstance(name, str) and name.isidentifier()) or name in ("z", "y", "f"):
            raise ValueError(f"{name!r} cannot name a constant. The letters z, y and f are taken.")
        if not (isinstance(value, Real) and abs(value) < 1e100):
            raise ValueError(
                f"The constant {name} must be a number within ±1e100; it is {value!r}."
            )
    return {canonical(name): Fraction(repr(float(value))) for name, value in constants.items()}


class Loss:
    """The loss of one sample, written in its score z and its label y: `Loss("(sigma(z) - y)**2")`.

    `labels` is "binary" for y = 0 or 1, "sign" for ±1, "count" for 0, 1, 2, … or "real" for any y.
    `constants` gives other letters their values, as in {"c": 2}. In Jupyter a loss displays its
    derivatives, gradient and Hessian as proved steps, and says whether it is convex.
    """

    def __init__(
        self,
        text: str,
        *,
        labels: Literal["binary", "sign", "count", "real"] = "binary",
        constants: Mapping[str, float] | None = None,
    ) -> None:
        if not isinstance(text, str):
            raise ValueError('Write the loss as text, such as "exp(z) - y*z".')
        if not (isinstance(labels, str) and labels in LABELS):
            raise ValueError(
                f'labels must be "binary", "sign", "count" or "real"; it is {labels!r}.'
            )
        exact = _exact({} if constants is None else constants)
        self._text, self._labels, self._constants = text, Domain(labels), dict(constants or {})
        try:
            self._analysis = within(SECONDS, analyse, text, self._labels, exact)
        except TimeoutError:
            raise ValueError(f"This loss took over {SECONDS} s to work out. Simplify it.") from None

    @property
    def derivatives(self) -> tuple[str, str]:
        """f′ and f″, as text."""
        return self._analysis.first, self._analysis.second

    @property
    def proved(self) -> bool:
        """Whether f′, f″, the gradient and the Hessian were all proved."""
        return self._analysis.proved

    @property
    def convex(self) -> bool | None:
        """True if f″ is proved never to be negative, False if it can be, None if undecided."""
        return self._analysis.curvature.convex

    @property
    def witness(self) -> tuple[float, float] | None:
        """A (z, y) at which f″ is negative, if one was found."""
        return self._analysis.curvature.witness

    def __call__(self, z: ArrayLike, y: ArrayLike) -> Array:
        """f, f′ and f″ entry by entry, stacked along a new first axis."""
        z, y = np.broadcast_arrays(np.asarray(z, dtype=float), self._checked_labels(y))
        return self._terms(z.ravel(), y.ravel()).reshape(3, *z.shape)

    def objective(
        self, X: ArrayLike, y: ArrayLike, *, ridge: float = 0.0
    ) -> Callable[[Array], tuple[float, Array, Array]]:
        """The function w ↦ (L, g, H) that `newton` minimises.

        X is N×D, ones column included. A `ridge` λ adds λ/2·(w₁² + w₂² + …), sparing w₀.
        """
        X, y = np.asarray(X, dtype=float), self._checked_labels(y)
        if X.ndim != 2 or y.shape != (len(X),) or not X.shape[1]:
            raise ValueError(f"X must be N×D, with N labels; the shapes are {X.shape}, {y.shape}.")
        if not np.isfinite(X).all():
            raise ValueError(f"X[{np.argwhere(~np.isfinite(X))[0, 0]}] is not finite.")
        if not 0 <= ridge < np.inf:
            raise ValueError(f"The ridge must be a number from 0 up; it is {ridge}.")
        N, D = X.shape
        penalty = float(ridge) * (np.arange(D) > 0)
        size = min(max(BLOCK // D, 256), MOST_ROWS)

        def objective(w: Array) -> tuple[float, Array, Array]:
            w = np.asarray(w, dtype=float)
            if w.shape != (D,):
                raise ValueError(f"w must hold {D} weights; its shape is {w.shape}.")
            L, g, H = (penalty * w) @ w / 2, penalty * w, np.diag(penalty)
            for first in range(0, N, size):
                rows = X[first : first + size]
                value, slope, bend = self._terms(rows @ w, y[first : first + size])
                L += value.sum()
                g += rows.T @ slope
                H += (rows.T * bend) @ rows  # Xᵀ diag(f″) X, with no N×N matrix
            return float(L), g, H / 2 + H.T / 2

        return objective

    def labels_of(self, classes: ArrayLike) -> Array:
        """The labels that stand for the classes 0 and 1."""
        y = np.asarray(classes, dtype=float)
        return 2 * y - 1 if self._labels == Domain.SIGN else y

    def _checked_labels(self, y: ArrayLike) -> Array:
        y = np.asarray(y, dtype=float)
        if not np.isfinite(y).all():
            raise ValueError("The labels y must be finite.")
        allowed, test = LABELS[self._labels]
        if not np.all(test(y)):
            kinds = (kind for kind, (_, test) in LABELS.items() if np.all(test(y)))
            raise ValueError(
                f'The labels y must be {allowed}. For these, use Loss(…, labels="{next(kinds)}").'
            )
        return y

    def _terms(self, z: Array, y: Array) -> Array:
        terms = np.empty((3, len(z)))
        for label, program in zip(
            TWO_LABELS.get(self._labels, [None]), self._analysis.programs, strict=True
        ):
            rows = slice(None) if label is None else np.flatnonzero(y == label)
            results = program(z[rows], y if label is None else label)
            for term, result in zip(terms, results, strict=True):
                term[rows] = result
        return terms

    def __repr__(self) -> str:
        labels = "" if self._labels == Domain.BINARY else f", labels={str(self._labels)!r}"
        constants = f", constants={self._constants!r}" if self._constants else ""
        return f"Loss({self._text!r}{labels}{constants})"

    def _repr_html_(self) -> str:
        return self._analysis.html
