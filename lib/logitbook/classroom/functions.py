"""Marks a NumPy function by what it returns.

Running (`outcomes`) is apart from judging (`judged`), so that a grader can run a student's
function in the student's kernel and judge the results outside it.
"""

import ast
import tracemalloc
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitbook.solver import sigmoid

from .exercise import Code, Feedback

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


def cases(spec: Code) -> list[Case]:
    """N is never D, so a missing transpose cannot hide."""
    found = [Case(7, 3), Case(12, 2), Case(30, 5)]
    found += [Case(20, 3, extreme=True)] * spec.extreme
    return found + [Case(WATCHED, 3), Case(LARGE, 3)] * spec.large


def signature(source: str) -> tuple[str, list[str]]:
    """The name and parameters of the last function in the source."""
    last = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)][-1]
    return last.name, [parameter.arg for parameter in last.args.args]


def compiled(source: str) -> Callable[..., Any]:
    """The function in an exercise's own source, which may use `np` and the book's `sigmoid`."""
    names: dict[str, Any] = {"np": np, "sigmoid": sigmoid}
    exec(source, names)
    function: Callable[..., Any] = names[signature(source)[0]]
    return function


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
        return Outcome(None, "dense diagonal", "it builds an N×N matrix. Scale the rows instead")
    except Exception as error:  # Whatever the reader's code raises is feedback.
        is_shape = isinstance(error, ValueError) and any(
            word in str(error) for word in ("broadcast", "matmul", "shape")
        )
        message = f"it raises {type(error).__name__}: {str(error)[:300].strip()}"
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


def same(a: Any, b: Any) -> bool:
    if np.shape(a) != np.shape(b):
        return False
    scale = np.max(np.abs(np.nan_to_num(b, posinf=0, neginf=0)), initial=0)
    return bool(np.allclose(a, b, rtol=1e-6, atol=1e-9 * scale + 1e-12, equal_nan=True))


def judged(spec: Code, results: Iterator[Outcome]) -> Feedback:
    parameters = signature(spec.solution)[1]
    for case in cases(spec):
        found = next(results, Outcome(None, "error", "it gives no result"))
        right = outcome(compiled(spec.solution), parameters, case).value
        if found.fault == "blank":
            return Feedback("blank", "The function returns nothing.")
        if not found.fault and same(found.value, right):
            continue
        for wrong in spec.wrong:
            known = outcome(compiled(wrong.answer), parameters, case)
            if known.fault != found.fault:
                continue
            alike = (
                known.message == found.message if found.fault else same(found.value, known.value)
            )
            if alike:
                return Feedback("wrong", f"It fails at {case}. {wrong.hint}", wrong.mistake)
        mistake, message = (
            (found.fault, found.message) if found.fault else _named(found, right, case)
        )
        return Feedback("wrong", f"At {case}, {message}.", mistake)
    return Feedback("right", f"It agrees with the solution in all {len(cases(spec))} trials.")


def _named(found: Outcome, right: Any, case: Case) -> tuple[str, str]:
    value = found.value
    if value.shape != right.shape:
        shapes = f"it returns the shape {value.shape}, not {right.shape}"
        if value.shape == right.shape[::-1]:
            return "transpose", f"{shapes}: the transpose"
        return "(N,) or (N,1)" if value.size == right.size else "shape", shapes
    if case.extreme or not np.isfinite(value).all():
        what = "loses its digits" if np.isfinite(value).all() else "gives NaN or infinity"
        return "overflow", f"it {what}. exp overflows past 709, and σ(37) rounds to 1"
    for factor, mistake, message in [
        (-1, "sign", "the sign is wrong"),
        (1 / case.N, "mean for sum", "it is too small by a factor of N: a mean for a sum"),
        (case.N, "mean for sum", "it is too large by a factor of N: a sum for a mean"),
        (2, "constant factor", "it is twice too large"),
        (1 / 2, "constant factor", "it is half of what it should be"),
    ]:
        if same(value, factor * right):
            return mistake, message
    k = np.argmax(np.abs(value - right))
    return "", f"one entry is {value.flat[k]:.6g}, where it should be {right.flat[k]:.6g}"


def mark_function(spec: Code, answer: object) -> Feedback:
    if not callable(answer):
        return Feedback("unreadable", "Give the function itself, with no brackets after its name.")
    return judged(spec, outcomes(answer, signature(spec.solution)[1], cases(spec)))
