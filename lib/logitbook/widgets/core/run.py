"""One run of Newton's method, and how it turned out. static/solver/run.js is its twin."""

from typing import Any

import numpy as np

from logitbook.data import Dataset
from logitbook.solver import Stop, Trace, newton
from logitbook.widgets.family import Family, Run, Settings

SAME_LOSS = 1e-9
FIELDS = ("w", "loss", "gradient", "hessian", "d", "t", "decrement")


def solve(family: Family, data: Dataset, settings: Settings) -> Run:
    objective = family.objective(data, settings)
    origin = np.zeros(len(family.names))
    start = origin if settings.start is None else settings.start
    trace = newton(objective, start, line_search=settings.line_search)
    # A run that diverges says nothing about the data, so they are judged by one that cannot.
    is_careful = settings.line_search and settings.start is None
    careful = trace if is_careful else newton(objective, origin)
    terrain = family.terrain(data, settings, careful) if len(data) else "empty"
    minimum = careful[-1].w if terrain == "minimum" else None
    return Run(data, settings, trace, _outcome(terrain, trace, careful, settings), minimum)


def _outcome(terrain: str, trace: Trace, careful: Trace, settings: Settings) -> str:
    if terrain not in ("minimum", "trough"):
        return terrain
    reached, lowest = trace[-1].loss, careful[-1].loss
    if trace.stop is Stop.SMALL_DECREMENT and reached <= lowest + SAME_LOSS * (1 + abs(lowest)):
        return "converged" if terrain == "minimum" else "trough"
    return "stalled" if settings.line_search else "diverged"


def as_json(run: Run) -> dict[str, Any]:
    """The run as the views read it: one list for each field of an iterate."""
    return {
        **{name: np.array([getattr(it, name) for it in run.trace]).tolist() for name in FIELDS},
        "stop": str(run.trace.stop),
        "outcome": run.outcome,
        "minimum": None if run.minimum is None else run.minimum.tolist(),
        "solver": "python",
    }
