"""From `scipy.linalg`: ways to solve for a Newton step."""

from typing import Any

import numpy as np
from numpy.linalg import LinAlgError, inv

__all__ = ["LinAlgError", "cho_factor", "cho_solve", "inv", "solve"]


def solve(a: Any, b: Any, *, assume_a: str | None = None) -> Any:
    return np.linalg.solve(a, b)


def cho_factor(a: Any, lower: bool = False) -> tuple[Any, bool]:
    return np.linalg.cholesky(a, upper=not lower), lower


def cho_solve(c_and_lower: tuple[Any, bool], b: Any) -> Any:
    c, lower = c_and_lower
    L = np.tril(c) if lower else np.triu(c).T
    return np.linalg.solve(L.T, np.linalg.solve(L, b))
