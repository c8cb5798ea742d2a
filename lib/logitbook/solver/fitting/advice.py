"""What `fit` tells the user: the cause, the columns involved, and what to do."""

from collections.abc import Iterable

import numpy as np

from logitbook.solver.separation import Mask
from logitbook.solver.trace import Array, Trace

from .conditioning import Basis
from .inputs import Problem

NOT_UNIQUE = "The fitted probabilities are right, but many sets of coefficients give them."
START_SET_ASIDE = "The start given had a higher loss than w = 0, so the fit began at zero."
UNDECIDED = (
    "Newton's method stopped before it could show whether a minimum exists, so do not rely on the "
    "coefficients. The data may be within round-off of being separated. Look for extreme values, "
    "or use a larger ridge."
)


def convergence(problem: Problem, trace: Trace) -> str:
    text = f"Converged in {trace.steps} Newton step{'s' * (trace.steps != 1)}."
    if problem.ridge:
        text += " The ridge shrinks the coefficients, so the usual standard errors do not apply."
    return text


def sampled(stride: int) -> str:
    return f"The search began from a fit to one row in {stride}."


def dependence(problem: Problem, basis: Basis) -> str:
    facts = []
    for j, parts in basis.dependent.items():
        if not parts:
            fact = "is all zeros"
        elif problem.intercept and parts == [0]:
            fact = "is constant, like the intercept"
        else:
            kind = "multiple" if len(parts) == 1 else "linear combination"
            fact = f"is a {kind} of {_listed(problem, parts)}"
        facts.append(f"{problem.names[j]!r} {fact}")
    if len(facts) > 6:
        facts[5:] = [f"so too for {_listed(problem, list(basis.dependent)[5:])}"]
    held = "Its coefficient is" if len(facts) == 1 else "Their coefficients are"
    return (
        f"The columns are linearly dependent: {'; '.join(facts)}. {held} held at 0. "
        f"Drop {'that column' if len(facts) == 1 else 'those columns'}, or add a ridge."
    )


def separation(problem: Problem, separated: Mask, v: Array) -> str:
    """Explain that moving along v raises the margins of the `separated` rows and no others."""
    if problem.intercept and np.ptp(problem.sign) == 0:
        label = problem.classes[int(problem.sign[0] > 0)]
        return (
            f"Every row has the label {label!r}, so the intercept runs off to infinity. "
            "A fit needs rows of both classes."
        )
    low, high = _ranges(problem)
    alone, rows = _columns_that_separate_alone(problem, low, high, strictly=bool(separated.all()))
    if alone and np.array_equal(rows, separated):
        culprit = f"{'Column' if len(alone) == 1 else 'Each of'} {_listed(problem, alone)}"
    else:
        spread = high.max(axis=0) - low.min(axis=0) if problem.intercept else problem.sizes
        effect = np.abs(v) * spread
        columns = np.flatnonzero(effect > 1e-8 * effect.max()).tolist()
        culprit = f"A combination of {_listed(problem, columns)}"
    if separated.all():
        extent = "the label of every row"
        cure = "Check that no column gives the label away, collect more data"
    else:
        extent = f"the label of {separated.sum()} of the {len(separated)} rows"
        cure = "Merge rare categories, drop a column that is involved"
    return (
        f"{culprit} predicts {extent} perfectly, so the loss has no minimum: the coefficients "
        f"would grow for ever, and those returned are only where the search stopped. {cure}, "
        "or add a ridge (such as ridge=1.0)."
    )


def _ranges(problem: Problem) -> tuple[Array, Array]:
    """The least and the greatest value in each column of X, with a row for each class."""
    shape = 2, len(problem.names)
    low, high = np.full(shape, np.inf), np.full(shape, -np.inf)
    for rows, X in problem.blocks():
        for k, sign in enumerate((-1, 1)):
            own = X[problem.sign[rows] == sign]
            low[k] = np.minimum(low[k], own.min(axis=0, initial=np.inf))
            high[k] = np.maximum(high[k], own.max(axis=0, initial=-np.inf))
    return low, high


def _columns_that_separate_alone(
    problem: Problem, low: Array, high: Array, strictly: bool
) -> tuple[list[int], Mask]:
    """Each column in which a threshold splits the classes, and the rows off any such threshold."""
    found, off = [], np.zeros(len(problem.sign), dtype=bool)
    for j in range(problem.intercept, len(problem.names)):
        for top, bottom in ((high[0, j], low[1, j]), (high[1, j], low[0, j])):
            threshold = (top + bottom) / 2 if problem.intercept else 0.0
            if not top <= threshold <= bottom:
                continue
            rows = np.concatenate([X[:, j] != threshold for _, X in problem.blocks()])
            if rows.all() if strictly else rows.any():
                found.append(j)
                off |= rows
                break
    return found, off


def _listed(problem: Problem, columns: Iterable[int]) -> str:
    names = [
        "the intercept" if problem.intercept and j == 0 else repr(problem.names[j]) for j in columns
    ]
    if len(names) > 20:
        names[19:] = [f"{len(names) - 19} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
