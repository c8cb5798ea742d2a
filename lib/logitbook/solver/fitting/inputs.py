"""Turn what a user hands to `fit` into arrays, or say exactly what is wrong with it."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook.solver.separation import Blocks
from logitbook.solver.step import finite
from logitbook.solver.trace import Array

from .blocks import Features

MAX_COLUMNS = 1000
"""The trace keeps a D×D Hessian for every step."""
MAX_MAGNITUDE = 1e100
"""The Hessian holds squares of the data, and they must be representable."""


@dataclass(frozen=True, eq=False)
class Problem:
    """A checked problem, less its rows of weight zero."""

    features: Features
    sizes: Array
    """The largest magnitude in each column of X, any ones column included."""
    sign: Array
    """2y − 1."""
    weights: Array
    weighted: bool
    ridge: float
    start: Array | None
    intercept: bool
    names: tuple[str, ...]
    named: bool
    classes: tuple[Any, Any]

    @property
    def penalty(self) -> Array:
        """The ridge on each weight."""
        return np.where(np.arange(len(self.names)) < self.intercept, 0.0, self.ridge)

    def with_ones(self, features: Array) -> Array:
        """Rows of X, from the same rows of the features."""
        if not self.intercept:
            return features
        X = np.ones((len(features), len(self.names)), order="F")
        X[:, 1:] = features
        return X

    def blocks(self) -> Blocks:
        """X in blocks of rows, any ones column included."""
        return ((rows, self.with_ones(block)) for rows, block in self.features.blocks())


def checked_problem(
    X: ArrayLike,
    y: ArrayLike,
    intercept: bool,
    weights: ArrayLike | None,
    ridge: float,
    start: ArrayLike | None,
) -> Problem:
    given_names = column_names(X)
    features = _features(X)
    N, K = features.shape
    D = K + bool(intercept)
    if N == 0 or D == 0:
        raise ValueError(f"There is nothing to fit: X has {N} rows and {K} columns.")
    if K > MAX_COLUMNS:
        raise ValueError(f"X has {K} columns, and the limit is {MAX_COLUMNS}.")
    names = given_names or tuple(f"x{j + 1}" for j in range(K))
    sizes = features.sizes()
    if not finite(sizes):
        feature_matrix(X)  # Raises, and says where.
    for name, size in zip(names, sizes.tolist(), strict=True):
        if size and not 1 / MAX_MAGNITUDE <= size <= MAX_MAGNITUDE:
            raise ValueError(
                f"The largest value in column {name!r} has size {size:.3g}, outside the range "
                f"{1 / MAX_MAGNITUDE:g} to {MAX_MAGNITUDE:g}. Change its unit."
            )

    _require_same_order(X, y, "y")
    _require_same_order(X, weights, "weights")
    sign, classes = _signs(y, N)
    counts = np.broadcast_to(1.0, N) if weights is None else _counts(weights, N)
    penalty = _numbers(_array(ridge, "ridge"), "ridge")
    if penalty.ndim or not 0 <= float(penalty) <= MAX_MAGNITUDE:
        raise ValueError(f"ridge must be one number from 0 to {MAX_MAGNITUDE:g}, not {ridge!r}.")
    expected = f"the model has {D} coefficients" + (", intercept first" if intercept else "")
    w = None if start is None else _numbers(_vector(start, "start", D, expected), "start")

    if weights is not None and not counts.all():
        kept = np.flatnonzero(counts)
        features = replace(features, shape=(len(kept), K), kept=kept)
        sizes, sign, counts = features.sizes(), sign[kept], counts[kept]
    if intercept:
        sizes, names = np.concatenate([[1.0], sizes]), ("intercept", *names)
    return Problem(
        features=features,
        sizes=sizes,
        sign=sign,
        weighted=weights is not None,
        weights=counts,
        ridge=float(penalty),
        start=w,
        intercept=bool(intercept),
        names=names,
        named=bool(given_names),
        classes=classes,
    )


def column_names(X: ArrayLike) -> tuple[str, ...]:
    """The names that a DataFrame or a Series carries; none for plain arrays."""
    if hasattr(X, "columns"):
        return tuple(str(name) for name in X.columns)
    name = getattr(X, "name", None)
    return (str(name),) if name else ()


def feature_matrix(X: ArrayLike) -> Array:
    """X as a finite two-dimensional array. A flat sequence is one column."""
    array = _array(X, "X")
    if array.ndim not in (1, 2):
        raise ValueError(f"X must be a table with one row per sample; its shape is {array.shape}.")
    return _numbers(array[:, None] if array.ndim == 1 else array, "X", column_names(X))


def _features(X: Any) -> Features:
    """X where it lies if it holds numbers already, and otherwise converted."""
    if hasattr(X, "columns") and hasattr(X, "items"):
        # As one array, a DataFrame that mixes booleans and floats would become Python objects.
        columns = [np.asarray(column) for _, column in X.items()]
        if columns and all(column.dtype.kind in "biuf" for column in columns):
            return Features(columns, X.shape)
    array = _array(X, "X")
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        array = feature_matrix(X)
    return Features(array, (len(array), array.shape[1]))


def _array(values: ArrayLike, name: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data.astype(object))
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length.") from error
    # Among strings NumPy would turn a missing value into the word "nan".
    return np.asarray(values, dtype=object) if array.dtype.kind in "SUT" else array


def _vector(values: ArrayLike, name: str, length: int, expected: str) -> NDArray[Any]:
    array = _array(values, name)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be a single column; its shape is {array.shape}.")
    if len(array) != length:
        raise ValueError(f"{name} has length {len(array)}, but {expected}.")
    return array.reshape(length)


def _numbers(array: NDArray[Any], name: str, columns: tuple[str, ...] = ()) -> Array:
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}.")
    try:
        numbers = np.asarray(array, dtype=float)
    except (TypeError, ValueError, OverflowError):  # Go through them one by one, to say where.
        numbers = np.array([_number(value) for value in array.flat]).reshape(array.shape)
    if not finite(numbers):
        at = tuple(int(i) for i in np.argwhere(~np.isfinite(numbers))[0])
        place = f"{name}{list(at) or ''}"
        if len(at) == 2:
            column = repr(columns[at[1]]) if columns else at[1]
            place += f" (row {at[0]}, column {column}, counting from 0)"
        value = array.item(*at)
        shown = "NaN" if isinstance(value, float) and np.isnan(value) else repr(value)
        raise ValueError(f"{place} is {shown}, but must be a finite number.")
    return numbers


def _number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def _counts(weights: ArrayLike, N: int) -> Array:
    counts = _numbers(_vector(weights, "weights", N, f"X has {N} rows"), "weights")
    if counts.min() < 0:
        raise ValueError(f"weights[{counts.argmin()}] is {counts.min():g}, which is negative.")
    if not 1 / MAX_MAGNITUDE <= counts.max() <= MAX_MAGNITUDE:
        raise ValueError(
            f"The largest of the weights is {counts.max():g}, but must lie between "
            f"{1 / MAX_MAGNITUDE:g} and {MAX_MAGNITUDE:g}."
        )
    return counts


def _signs(y: ArrayLike, N: int) -> tuple[Array, tuple[Any, Any]]:
    """y as −1s and 1s, and the two labels that these stand for, in sort order."""
    values = _vector(y, "y", N, f"X has {N} rows")
    if values.dtype.kind == "O" and any(isinstance(value, str) for value in values):
        for n, value in enumerate(values):
            if not (isinstance(value, str) and value.strip()):
                raise ValueError(f"y[{n}] is {value!r}: a label is missing, or is not text.")
    else:
        _numbers(values, "y")

    ends = values[[values.argmin(), values.argmax()]]
    classes, is_one = ends.tolist(), values == ends[1:]
    if classes[0] != classes[1] and (is_one | (values == ends[:1])).all():
        return 2.0 * is_one - 1, (classes[0], classes[1])

    # Sorting is slow, so it is left for labels that are not of two classes.
    distinct, firsts, counts = np.unique(values, return_index=True, return_counts=True)
    classes = distinct.tolist()
    if len(classes) > 2:
        odd, second, first = np.argsort(counts, kind="stable")[-3:]
        raise ValueError(
            f"y must have two classes but has {len(classes)}: besides {classes[first]!r} and "
            f"{classes[second]!r}, y[{firsts[odd]}] is {classes[odd]!r}."
        )
    if not (isinstance(classes[0], Real) and classes[0] in (0, 1)):
        raise ValueError(f"y has only one class, {classes[0]!r}. A fit needs both.")
    return np.full(N, 2.0 * float(classes[0]) - 1), (0, 1)


def _require_same_order(X: object, other: object, name: str) -> None:
    """Rows pair by position, which would misread pandas objects that were sorted differently."""
    a: Any = getattr(X, "index", None)
    b: Any = getattr(other, "index", None)
    indexed = hasattr(a, "equals") and hasattr(b, "equals")
    if indexed and len(a) == len(b) and not a.equals(b) and set(a) == set(b):
        raise ValueError(
            f"X and {name} have the same index in a different order. Pass {name}.loc[X.index], "
            f"or {name}.to_numpy() to pair the rows by position."
        )
