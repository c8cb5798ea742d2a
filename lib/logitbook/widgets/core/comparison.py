"""Runs Newton's method on a reader's own gradient and Hessian, and says how they go wrong."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from logitbook.solver import Array, Iterate, Stop, Trace, logistic, newton
from logitbook.widgets.family import Run, Sentence

Derivative = Callable[[Array, Array, Array], ArrayLike]
NAMES = {"gradient": "gradient", "hessian": "Hessian"}
PATIENCE = 30
"""Steps enough to show a slow run, and few enough to leave the quick one legible beside it."""
TOLERANCE = 1e-7
"""An entry is right to within this share of the greatest size that its terms could add up to."""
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


def _called(name: str, function: Derivative, X: Array, y: Array, w: Array) -> Array:
    """The function's answer, checked. It works on copies, so it can spoil nothing."""
    shape = (len(w),) if name == "gradient" else (len(w), len(w))
    try:
        answer = function(X.copy(), y.copy(), w.copy())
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


@np.errstate(all="ignore")
def _checks(right: Run, trace: Trace) -> list[dict[str, Any]]:
    """At each of the reader's iterates: the right derivatives, and which entries differ."""
    size = np.abs(right.data.design)
    scales = {"gradient": size.sum(axis=0), "hessian": size.T @ size}
    exact = logistic(right.data.design, right.data.y, ridge=right.settings.ridge)
    checks = []
    for here in trace:
        check = {}
        for name, value in zip(NAMES, exact(here.w)[1:], strict=True):
            wrong = np.abs(getattr(here, name) - value) > TOLERANCE * (scales[name] + abs(value))
            check[name] = {"right": value.tolist(), "wrong": wrong.tolist()}
        checks.append(check)
    return checks


@np.errstate(all="ignore")
def _difference(name: str, trace: Trace, checks: list[dict[str, Any]], N: int) -> str | None:
    """How the reader's gradient or Hessian first goes wrong, if it does."""
    wrong = [k for k, check in enumerate(checks) if np.any(check[name]["wrong"])]
    if not wrong:
        return None
    yours = np.array([getattr(here, name) for here in trace])
    right = np.array([check[name]["right"] for check in checks])
    factor = np.sum(yours * right) / np.sum(right * right)
    if np.allclose(yours, factor * right, rtol=1e-6, atol=TOLERANCE * np.abs(yours[0]).max()):
        if np.isclose(factor, -1):
            return f"Your {NAMES[name]} has the wrong sign."
        if np.isclose(factor * N, 1):
            return f"Your {NAMES[name]} is a mean over the samples, but the loss is a sum."
        if len(trace) > 1:  # One point is too few to see a pattern in.
            return f"Your {NAMES[name]} is {factor:.4g} times the right one."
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
    checks: list[dict[str, Any]]
    notes: list[str]


def compare(right: Run, functions: dict[str, Derivative | None]) -> Comparison:
    trace, fault = _own_trace(right, functions)
    checks = [] if trace is None else _checks(right, trace)
    if trace is None:
        nothing = np.zeros(3)
        start = Iterate(
            right.trace[0].w, right.trace[0].loss, nothing, np.diag(nothing), nothing, 0, 0
        )
        trace = Trace((start,), Stop.OVERFLOW)
    notes = [note for name in NAMES if (note := _difference(name, trace, checks, len(right.data)))]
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
