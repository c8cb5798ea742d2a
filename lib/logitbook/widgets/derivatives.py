"""The widget that shows a run on a reader's own gradient and Hessian, beside the right one."""

import textwrap

import numpy as np
import traitlets
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from logitbook.data import Dataset

from .core import (
    COLOURS,
    LOGISTIC,
    NAMES,
    SENTENCES,
    Comparison,
    Derivative,
    as_json,
    compare,
    distances,
    solve,
)
from .family import Run, Settings
from .logistic import Logistic
from .newton import INPUTS, NewtonWidget


class Compared(Logistic):
    sentences = LOGISTIC | SENTENCES

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        assert isinstance(run, Comparison)
        losses, digits = figure.subplots(1, 2)
        for trace, style, colour, name in [
            (run.right.trace, "D--", COLOURS["good"], "right"),
            (run.trace, "o-", COLOURS["newton"], "yours"),
        ]:
            # The right run goes on to its end when the reader's has stopped early.
            count = None if step == run.trace.steps else step + 1
            for ax, values in [
                (losses, np.log10(np.maximum(trace.losses, 1e-300))),
                (digits, -np.log10(np.clip(distances(run.right, trace), 1e-12, 1))),
            ]:
                ax.plot(values, style, color=colour, markersize=4, alpha=0.3)
                ax.plot(values[:count], style, color=colour, markersize=4, label=name)
        for ax, label in (losses, "log₁₀ L"), (digits, "correct digits"):
            ax.set(xlabel="Newton step", ylabel=label)
            ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        losses.legend()
        notes = "\n".join(textwrap.fill(note, 95) for note in run.notes)
        figure.suptitle(notes, x=0.01, ha="left", size=10, parse_math=False)


class DerivativesWidget(NewtonWidget):
    """Newton's method on your own derivatives, beside a run on the right ones.

    `gradient(X, y, w)` returns shape (3,) and `hessian(X, y, w)` shape (3, 3), where X is N×3 with
    the ones column first. A function of (X, w) will do too. Leave either out to use the right one.
    Whatever goes wrong inside them is shown in the widget, and not raised. The widget adds the
    ridge's own terms.

    Both are traits, as are those of `NewtonWidget`. `trace` is the run on your functions.
    """

    gradient = traitlets.Any(None, allow_none=True)
    hessian = traitlets.Any(None, allow_none=True)

    def __init__(
        self,
        data: Dataset,
        gradient: Derivative | None = None,
        hessian: Derivative | None = None,
        *,
        start: ArrayLike | None = None,
        line_search: bool = False,
        ridge: float = 0.0,
        step: int = -1,
    ) -> None:
        self.gradient, self.hessian = gradient, hessian
        super().__init__(
            data,
            start=start,
            line_search=line_search,
            ridge=ridge,
            step=step,
            views=["derivatives"],
            family=Compared(),
        )
        self.observe(self._refit, names=list(NAMES))

    @traitlets.validate(*NAMES)
    def _validate_function(self, proposal: traitlets.Bunch) -> object:
        if proposal.value is not None and not callable(proposal.value):
            raise ValueError(
                f"The {NAMES[proposal.trait.name]} must be a function of (X, y, w), not a value of "
                f"type {type(proposal.value).__name__}. Pass the function without calling it."
            )
        return proposal.value

    def _refit(self, change: object = None) -> None:
        inputs = [getattr(self, name) for name in (*INPUTS, *NAMES)]
        if inputs == self._solved:
            return
        settings = Settings(self.start, self.line_search, self.ridge, self.options)
        right = solve(self._family, self.data, settings)
        run = compare(right, {name: getattr(self, name) for name in NAMES})
        self._latest, self._notes, self._solved = run, run.notes, inputs
        own = {
            "notes": run.notes,
            "checks": run.checks,
            "error": distances(right, run.trace),
            "right": {"loss": right.trace.losses.tolist(), "error": distances(right, right.trace)},
        }
        self._run = {**as_json(run), "own": own, "edit": self._edit}
        self.set_trait("trace", run.trace)

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self._notes])
