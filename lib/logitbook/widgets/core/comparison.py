"""Runs Newton's method on a reader's own gradient and Hessian, and says how they go wrong."""

import inspect
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook.solver import Array, Iterate, Stop, Trace, logistic, newton, sigmoid
from logitbook.widgets.family import Run, Sentence

Derivative = Callable[..., ArrayLike]
NAMES = {"gradient": "gradient", "hessian": "Hessian"}
PATIENCE = 30
"""Steps enough to show a slow run, and few enough to leave the quick one legible beside it."""
TOLERANCE = 1e-7
"""An entry is right to within this share of the size of its terms."""
ROUNDING = 1e-12
"""Code that subtracts from 1 cannot resolve a p − y or an r much smaller than this."""
MISTAKES: dict[str, dict[str, Callable[[Array, Array, Array], Array]]] = {
    # What a reader may have in the place of p − y, and of r, from the scores, p and the labels.
    "gradient": {
        "has the score z in the place of p: the sigmoid is missing": lambda z, p, y: z - y,
        "has p in the place of p − y: the labels are missing": lambda z, p, y: p,
        "has a factor p(1 − p) too many: it cancels": lambda z, p, y: (p - y) * p * (1 - p),
    },
    "hessian": {
        "has p in the place of p(1 − p): the factor 1 − p is missing": lambda z, p, y: p,
        "has 1 − p in the place of p(1 − p): the factor p is missing": lambda z, p, y: 1 - p,
        "is XᵀX: the weights r = p(1 − p) are missing": lambda z, p, y: p**0,
        "has (p − y)² in the place of p(1 − p)": lambda z, p, y: (p - y) ** 2,
    },
}
SENTENCES = {
    "own_right": Sentence(
        "good",
        "Your run converged in {steps}.",
        "Your derivatives agree with the right ones at every point that it visited.",
    ),
    "own_fault": Sentence("bad", "A fault in your code stopped the run.", ""),
    "own_climbs": Sentence(
        "bad", "Your run climbs.", "It ends with a higher loss than it began with."
    ),
    "own_slow": Sentence(
        "bad",
        "Your run has lost quadratic convergence.",
        "The loss falls, but the correct digits do not double from step to step.",
    ),
    "own_stuck": Sentence("bad", "Your run stopped after {steps}, short of the minimum.", ""),
    "own_differs": Sentence("bad", "Your derivatives differ from the right ones.", ""),
}


class Fault(Exception):
    """A reader's function gave no usable answer. The message is for that reader."""


def _parameters(function: Derivative) -> list[str]:
    """Its own, if they are some of X, y and w in any order. Otherwise all three."""
    with suppress(TypeError, ValueError):
        found = inspect.signature(function).parameters.values()
        needed = [each.name for each in found if each.default is each.empty]
        if {"X", "w"} <= set(needed) <= {"X", "y", "w"}:
            return needed
    return ["X", "y", "w"]


def _called(name: str, function: Derivative, X: Array, y: Array, w: Array) -> Array:
    """The function's answer, checked. It works on copies, so it can spoil nothing."""
    shape = (len(w),) if name == "gradient" else (len(w), len(w))
    given = {"X": X.copy(), "y": y.copy(), "w": w.copy()}
    try:
        answer = function(*(given[wanted] for wanted in _parameters(function)))
    except (Exception, SystemExit) as error:
        detail = textwrap.shorten(str(error), 300, placeholder=" …")
        raise Fault(f"raised {type(error).__name__}{': ' if detail else '.'}{detail}") from error
    if answer is None:
        raise Fault("returned None. Is a `return` missing?")
    try:
        value = np.array(answer)
        if value.dtype.kind not in "iufO":  # Casting would parse text and drop imaginary parts.
            raise TypeError
        value = value.astype(float)
    except Exception as error:
        raise Fault("did not return an array of real numbers.") from error
    if value.shape != shape:
        raise Fault(f"returned shape {value.shape}, but the shape must be {shape}.")
    if not np.isfinite(value).all():
        raise Fault("returned NaN or infinity. Look for an overflow, 0/0 or the logarithm of 0.")
    # The solver reads one triangle only, and would hide a mistake in the other.
    if np.abs(value - value.T).max() > TOLERANCE * np.abs(value).max():
        raise Fault("returned a matrix that is not symmetric, as every Hessian is.")
    return value


def _own_trace(
    right: Run, functions: dict[str, Derivative | None]
) -> tuple[Trace | None, str | None]:
    """The run on these functions, as far as it gets, and the fault that ended it, if any."""
    X, y, settings = right.data.design, right.data.y, right.settings
    exact = logistic(X, y, ridge=settings.ridge)
    penalty = settings.ridge * np.diag([0.0, 1.0, 1.0])
    faults: list[str] = []

    def objective(w: Array) -> tuple[float, Array, Array]:
        L, g, H = exact(w)
        values = {"gradient": g, "hessian": H}
        for name, extra in ("gradient", penalty @ w), ("hessian", penalty):
            if (function := functions[name]) is not None and np.isfinite(L) and not faults:
                try:
                    values[name] = _called(name, function, X, y, w) + extra
                except Fault as fault:
                    place = ", ".join(f"{weight:.3g}" for weight in w).replace("-", "−")
                    faults.append(f"At w = ({place}) your {NAMES[name]} function {fault}")
        # The loop stops at a loss that is not finite, and keeps the steps before it.
        return np.nan if faults else L, values["gradient"], values["hessian"]

    steps = max(PATIENCE, right.trace.steps)
    try:
        trace = newton(
            objective, right.trace[0].w, line_search=settings.line_search, max_steps=steps
        )
    except ValueError:
        if not faults:
            raise
        return None, faults[0]
    return trace, faults[0] if faults else None


def _summed(name: str, X: Array, terms: Array) -> Array:
    return X.T @ terms if name == "gradient" else X.T @ (terms[:, None] * X)


@np.errstate(all="ignore")
def _checks(right: Run, trace: Trace, name: str) -> list[dict[str, Any]]:
    """At each of the reader's iterates: the right value, and which entries differ from it."""
    X, y = right.data.design, right.data.y
    exact = logistic(X, y, ridge=right.settings.ridge)
    values = np.array([exact(here.w)[1 if name == "gradient" else 2] for here in trace])
    gaps = np.abs(np.array([getattr(here, name) for here in trace]) - values)
    misses = sigmoid((1 - 2 * y) * (trace.path @ X.T))
    terms = misses if name == "gradient" else misses * sigmoid((2 * y - 1) * (trace.path @ X.T))
    sizes = np.array([_summed(name, np.abs(X), each) for each in terms]) + np.abs(values)
    differs = gaps > TOLERANCE * sizes
    # Once a function is caught out, its smaller differences get no benefit of the doubt.
    caught = np.any(differs & (gaps > ROUNDING * _summed(name, np.abs(X), np.ones(len(X)))))
    return [
        {"right": value.tolist(), "wrong": (off & caught).tolist(), "exact": not off.any()}
        for value, off in zip(values, differs, strict=True)
    ]


@np.errstate(all="ignore")
def _difference(right: Run, trace: Trace, name: str, checks: list[dict[str, Any]]) -> str | None:
    """How the reader's gradient or Hessian first goes wrong, if it does."""
    wrong = [k for k, check in enumerate(checks) if np.any(check["wrong"])]
    if not wrong:
        return None
    X, y = right.data.design, right.data.y
    penalty = right.settings.ridge * np.diag([0.0, 1.0, 1.0])
    added = trace.path @ penalty if name == "gradient" else penalty
    yours = np.array([getattr(here, name) for here in trace]) - added
    wanted = np.array([check["right"] for check in checks]) - added

    def matches(values: Array) -> bool:
        return np.allclose(yours, values, rtol=1e-6, atol=TOLERANCE * np.abs(yours[0]).max())

    factor = np.sum(yours * wanted) / np.sum(wanted * wanted)
    if matches(-wanted):
        return f"Your {NAMES[name]} has the wrong sign."
    if matches(wanted / len(y)):
        return f"Your {NAMES[name]} is a mean over the samples, but the loss is a sum."
    if len(trace) > 1:  # One point is too few to see any other pattern in.
        if matches(factor * wanted):
            return f"Your {NAMES[name]} is {factor:.4g} times the right one."
        for words, terms in MISTAKES[name].items():
            scores = trace.path @ X.T
            if matches(np.array([_summed(name, X, terms(z, sigmoid(z), y)) for z in scores])):
                return f"Your {NAMES[name]} {words}."
    if wrong[0]:
        return f"Your {NAMES[name]} is right at the start, and first goes wrong at step {wrong[0]}."
    return f"Your {NAMES[name]} is already wrong at the start."


def _behaviour(right: Run, trace: Trace) -> str:
    """What wrong derivatives did to the run, as a key of SENTENCES."""
    if trace[-1].loss > trace[0].loss * (1 + 1e-9):
        return "own_climbs"
    if right.outcome != "converged":
        return "own_differs"
    gap = trace.losses - right.trace[-1].loss
    if gap[-1] > 1e-9 * (1 + right.trace[-1].loss):
        falling = trace.stop is Stop.MAX_STEPS and gap[-1] < gap[-2] < gap[-3] < gap[0]
        return "own_slow" if falling else "own_stuck"
    return "own_slow" if trace.steps > right.trace.steps + 1 else "own_differs"


def distances(right: Run, trace: Trace) -> list[float]:
    """Each iterate's distance from the minimum, which two more steps bring to full precision."""
    if right.minimum is None:
        return []
    exact = logistic(right.data.design, right.data.y, ridge=right.settings.ridge)
    best = newton(exact, right.minimum, line_search=False, max_steps=2, tolerance=0)[-1].w
    return [float(e) for e in np.linalg.norm(np.clip(trace.path - best, -1e100, 1e100), axis=1)]


@dataclass(frozen=True)
class Comparison(Run):
    """The reader's run, with the right one and what is to be said about the two."""

    right: Run
    checks: dict[str, list[dict[str, Any]]]
    notes: list[str]


def compare(right: Run, functions: dict[str, Derivative | None]) -> Comparison:
    trace, fault = _own_trace(right, functions)
    checks = {name: [] if trace is None else _checks(right, trace, name) for name in NAMES}
    if trace is None:
        nothing = np.zeros(3)
        start = Iterate(
            right.trace[0].w, right.trace[0].loss, nothing, np.diag(nothing), nothing, 0, 0
        )
        trace = Trace((start,), Stop.OVERFLOW)
    notes = [note for name in NAMES if (note := _difference(right, trace, name, checks[name]))]
    outcome = "own_right" if right.outcome == "converged" else right.outcome
    if notes:
        outcome = _behaviour(right, trace)
    if fault:
        notes.append(fault)
        # A run that has climbed far enough overflows, and the climb is then the news.
        outcome = outcome if outcome == "own_climbs" else "own_fault"
    return Comparison(
        right.data, right.settings, trace, outcome, right.minimum, right, checks, notes
    )
