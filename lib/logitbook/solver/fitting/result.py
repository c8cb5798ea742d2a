"""What `fit` returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook.solver.logistic import sigmoid
from logitbook.solver.trace import Array, Trace

from . import regression_table
from .inputs import column_names, feature_matrix


class Status(StrEnum):
    CONVERGED = "converged"
    RANK_DEFICIENT = "rank_deficient"
    COMPLETE_SEPARATION = "complete_separation"
    QUASI_SEPARATION = "quasi_separation"
    MAX_STEPS = "max_steps"


class FitWarning(UserWarning):
    """Issued for every status but `converged`, so that a script cannot miss it."""


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted logistic regression. It displays as a regression table."""

    status: Status
    message: str
    """The status in words, with the columns involved and what to do."""
    names: tuple[str, ...]
    """One for each coefficient."""
    classes: tuple[Any, Any]
    """The labels that were read as y = 0 and y = 1."""
    stderr: Array | None
    """√diag(H⁻¹); None unless the fit converged with no ridge."""
    trace: Trace
    """Newton's iterates, in the units of the columns as given."""
    _intercept: bool
    _named: bool

    @property
    def coef(self) -> Array:
        """The weights, intercept first."""
        return self.trace[-1].w

    @property
    def loss(self) -> float:
        """The negative log-likelihood, summed over the rows, plus any ridge penalty."""
        return self.trace[-1].loss

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(y = 1) for each row of X. If the fit had column names, they are matched by name."""
        names = self.names[self._intercept :]
        given = column_names(X) if self._named and hasattr(X, "columns") else names
        if given != names:
            if unclear := [name for name in names if given.count(name) != 1]:
                raise ValueError(f"X must have exactly one column named {unclear[0]!r}.")
            frame: Any = X
            X = frame[[frame.columns[given.index(name)] for name in names]]
        features = feature_matrix(X)
        if np.ndim(X) == 1 and len(names) > 1 and len(features) == len(names):
            features = features.T  # A single sample.
        if features.shape[1] != len(names):
            raise ValueError(f"X has {features.shape[1]} columns, but the fit had {len(names)}.")
        offset = self.coef[0] if self._intercept else 0.0
        return sigmoid(offset + features @ self.coef[self._intercept :])

    def __repr__(self) -> str:
        return regression_table.as_text(self._title(), self._cells(), self.message)

    def _repr_html_(self) -> str:
        return regression_table.as_html(self._title(), self._cells(), self.message)

    def _title(self) -> str:
        zero, one = self.classes
        return f"Log-odds of y = {one!r} against y = {zero!r}: {self.status}, loss {self.loss:.6g}"

    def _cells(self) -> list[list[str]]:
        return regression_table.cells(self.names, self.coef, self.stderr)
