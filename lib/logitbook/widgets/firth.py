"""Firth's fit as a widget's family, beside the plain fit. static/families/firth.js is its twin."""

import numpy as np
import traitlets
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from logitbook.data import Dataset
from logitbook.solver import Objective, Trace, curvatures, firth, null_space, sigmoid
from logitbook.solver.existence import RESOLVED

from .core import COLOURS, draw_data, read, solve
from .family import Run, Sentence, Settings
from .logistic import Logistic
from .newton import NewtonWidget

SENTENCES = {
    "converged": Sentence(
        "good",
        "Firth's fit converged in {steps}.",
        "The run ends at a local minimum of F, with finite weights.",
    ),
    "stalled": Sentence(
        "bad",
        "Firth's fit stopped after {steps}, away from its lowest point.",
        "F has a minimum, but is not convex, so a run can end on a saddle or in a higher dip. "
        "Move a point a little, or try another start.",
    ),
    "diverged": Sentence(
        "bad",
        "Full Newton steps miss the lowest point of F.",
        "F has a minimum, but is not convex, so a full step can overshoot or go uphill. "
        "Switch on the line search.",
    ),
    "singular": Sentence(
        "bad",
        "The points lie on one line, so Firth's penalty is infinite.",
        "XᵀRX is singular at all weights, and no step can be taken. "
        "It needs three points that are not on one line.",
    ),
    "undecided": Sentence(
        "bad",
        "Too few digits to find Firth's fit.",
        "F has a minimum, but the points lie so nearly on one line, or so far from the origin, "
        "that round-off hides it.",
    ),
}


def is_singular(data: Dataset) -> bool:
    return not len(data) or bool(null_space(data.design).size)


class Firth:
    names = Logistic.names
    sentences = SENTENCES
    letter = "F"
    infinite = ("singular", "empty")

    @property
    def script(self) -> str:
        return read("families/firth.js")

    def objective(self, data: Dataset, settings: Settings) -> Objective:
        if is_singular(data):  # A trace cannot hold ∞. On level ground Newton takes no step.
            return lambda w: (0.0, np.zeros(3), np.zeros((3, 3)))
        return firth(data.design, data.y)

    def terrain(self, data: Dataset, settings: Settings, careful: Trace) -> str:
        if is_singular(data):
            return "singular"
        resolved = curvatures(data.design.T @ data.design)[0].min() > RESOLVED
        return "minimum" if resolved else "undecided"

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        left, right = figure.subplots(1, 2, width_ratios=(4, 3))
        draw_data(left, run, step, sigmoid)
        left.set_title(f"The data, and Firth's boundary at step {step}")
        plain = solve(Logistic(), run.data, run.settings).trace
        for path, look, colour, name in [
            (plain.path, "--", "bad", "plain fit"),
            (run.trace.path[: step + 1], "o-", "newton", "Firth's fit"),
        ]:
            steepness = np.minimum(np.hypot(*path[:, 1:].T), 1e100)
            right.plot(steepness, look, color=COLOURS[colour], markersize=4, label=name)
        right.legend()
        right.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        right.set(xlabel="Newton step", ylabel="length of (w₁, w₂)", title="The steepness")


class FirthWidget(NewtonWidget):
    """Newton's method on Firth's penalised loss F, with the plain fit beside it.

    The arguments are those of `NewtonWidget`. `trace` is the run on F.
    """

    def __init__(
        self,
        data: Dataset,
        *,
        start: ArrayLike | None = None,
        line_search: bool = True,
        step: int = -1,
    ) -> None:
        super().__init__(
            data, start=start, line_search=line_search, views=["firth"], step=step, family=Firth()
        )

    @traitlets.validate("start", "ridge")
    def _validate_setting(self, proposal: traitlets.Bunch) -> object:
        if proposal.trait.name == "start":
            return self._checked_start(proposal.value)
        if proposal.value:
            raise ValueError("Firth's penalty takes the place of a ridge, so the ridge must be 0.")
        return 0.0
