"""Calls a reader's NumPy function on test data, and records what it does. It judges nothing.

A grader runs this in the student's kernel, so it loads only NumPy.
"""

import tracemalloc
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitbook.solver import sigmoid

WATCHED = 2000
"""At this N a dense N×N matrix still fits, and shows in the memory used."""
LARGE = 200_000


@dataclass(frozen=True)
class Case:
    N: int
    D: int
    extreme: bool = False

    def __str__(self) -> str:
        scores = ", with scores in the hundreds" * self.extreme
        return f"N = {self.N:,} and D = {self.D}{scores}"

    def arguments(self, names: Sequence[str]) -> list[Any]:
        """Fresh arrays for the named parameters. w is nowhere near the optimum, where g is 0."""
        N, D, rng = self.N, self.D, np.random.RandomState(self.N)
        X = np.column_stack([np.ones(N), rng.standard_normal((N, D - 1))])
        w, v = rng.uniform(0.3, 0.9, (2, D)) * rng.choice([-1, 1], (2, D))
        W = rng.standard_normal((D, 4)) / 2
        if self.extreme:
            W[0] = 0  # Some samples keep small scores, which a shift shared by all would lose.
            w = w * 900 / np.abs(X @ w).max()
            # A formula may be safe on one side only, so each label meets each sign, far out.
            far = np.array([800, 850, -800, -850]) - w[0]
            X[:4, 1:] = np.outer(far, w[1:]) / (w[1:] @ w[1:])
            W = W * 900 / np.abs(X @ W).max()
        y = rng.permutation(np.arange(N) % 2).astype(float)
        if self.extreme:
            y[:4] = 0, 1, 0, 1
        p = sigmoid(X @ w)
        known = {"X": X, "y": y, "w": w, "z": X @ w, "p": p, "r": p * (1 - p), "v": v, "lam": 0.7}
        known |= {"g": X.T @ (p - y), "H": X.T @ (X * (p * (1 - p))[:, None])}
        known |= {"W": W, "Z": X @ W, "Y": np.eye(4)[rng.permutation(np.arange(N) % 4)]}
        return [known[name] for name in names]


@dataclass(frozen=True)
class Outcome:
    """What one call gave: a value, or else the name of a fault and a sentence about it."""

    value: Any = None
    fault: str = ""
    message: str = ""


@dataclass(frozen=True)
class Recording:
    """Stands for a function that was called elsewhere, at one case after another."""

    outcomes: Sequence[Outcome]


def defined(source: str, name: str) -> Any:
    """What an exercise's own source gives `name`. It may use `np` and the book's `sigmoid`."""
    names: dict[str, Any] = {"np": np, "sigmoid": sigmoid}
    exec(source, names)
    return names[name]


def outcome(function: Callable[..., Any], parameters: Sequence[str], case: Case) -> Outcome:
    arguments = case.arguments(parameters)
    watch = case.N == WATCHED and not tracemalloc.is_tracing()
    if watch:
        tracemalloc.start()
    try:
        with warnings.catch_warnings(action="ignore"):
            value = function(*arguments)
        if watch and tracemalloc.get_traced_memory()[1] > 4 * WATCHED**2:
            raise MemoryError
    except MemoryError:
        if case.N < WATCHED:
            return Outcome(None, "error", "it runs out of memory")
        return Outcome(None, "dense diagonal", "it builds an N×N matrix. Scale the rows instead")
    except Exception as error:  # Whatever the reader's code raises is feedback.
        is_shape = isinstance(error, ValueError) and any(
            word in str(error) for word in ("broadcast", "matmul", "shape")
        )
        message = f"it raises {type(error).__name__}: {str(error)[:300].strip().rstrip('.')}"
        return Outcome(None, "shape" if is_shape else "error", message)
    finally:
        if watch:
            tracemalloc.stop()
    if value is None or value is Ellipsis:
        return Outcome(None, "blank", "it returns nothing")
    if not all(map(np.array_equal, arguments, case.arguments(parameters))):
        return Outcome(None, "changes its input", "it changes one of its arguments in place")
    try:
        return Outcome(np.array(value, dtype=float))
    except (TypeError, ValueError):
        return Outcome(None, "error", "it does not return one number or one array")


def outcomes(
    function: Callable[..., Any], parameters: Sequence[str], trials: Sequence[Case]
) -> Iterator[Outcome]:
    """Stops at the first fault, so that a dense matrix never meets the largest size."""
    for case in trials:
        yield (found := outcome(function, parameters, case))
        if found.fault:
            return
