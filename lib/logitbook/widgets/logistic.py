"""The logistic loss as a widget's family. static/families/logistic.js is its twin."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from logitbook.data import Dataset
from logitbook.solver import (
    Array,
    Existence,
    Objective,
    Stop,
    Trace,
    existence,
    logistic,
    null_space,
    sigmoid,
)

from .core import LOGISTIC, draw_panels, read
from .family import Run, Settings

HALVINGS = 14


class Logistic:
    names = ("w₀", "w₁", "w₂")
    sentences = LOGISTIC

    @property
    def script(self) -> str:
        return read("families/logistic.js")

    def objective(self, data: Dataset, settings: Settings) -> Objective:
        return logistic(data.design, data.y, ridge=settings.ridge)

    def terrain(self, data: Dataset, settings: Settings, careful: Trace) -> str:
        if np.ptp(data.y) == 0:
            return "one_class"  # A ridge is no cure, since it spares the intercept.
        if settings.ridge:
            return "minimum" if careful.stop is Stop.SMALL_DECREMENT else "undecided"
        verdict = existence(data.design, data.y, careful)
        flat = verdict is Existence.MINIMUM and null_space(data.design).size
        return "trough" if flat else str(verdict)

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        draw_panels(figure, run, step, sigmoid, partial(profile, run.data, run.settings.ridge))


def profile(data: Dataset, ridge: float, W: Array) -> Array:
    """For each row (w₁, w₂) of W, the least loss over w₀."""
    penalty: Array = ridge / 2 * np.sum(W**2, axis=1)
    ones = data.y.sum()
    if ones in (0, len(data)):
        return penalty
    # The best intercept makes Σp = Σy. At `low` every p is below the mean of y, at `high` above.
    Z = data.X @ W.T
    odds = np.log(ones / (len(data) - ones))
    low, high = odds - Z.max(axis=0), odds - Z.min(axis=0)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        above = sigmoid(Z + middle).sum(axis=0) > ones
        low, high = np.where(above, low, middle), np.where(above, middle, high)
    margins = (2 * data.y - 1)[:, None] * (Z + (low + high) / 2)
    return np.asarray(np.logaddexp(0, -margins).sum(axis=0) + penalty, dtype=float)
