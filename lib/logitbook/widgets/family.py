"""What a widget needs to know about the loss that it minimises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from matplotlib.figure import Figure

from logitbook.data import Dataset
from logitbook.solver import Array, Objective, Trace


class Sentence(NamedTuple):
    tone: Literal["good", "bad", "plain"]
    headline: str
    """In it, `{steps}` becomes "1 step" or "7 steps"."""
    detail: str


@dataclass(frozen=True)
class Settings:
    """Everything but the data that decides a run."""

    start: Sequence[float] | None
    line_search: bool
    ridge: float
    options: Mapping[str, Any]
    """The family's own settings, such as which of several losses to use."""


@dataclass(frozen=True)
class Run:
    data: Dataset
    settings: Settings
    trace: Trace
    outcome: str
    """The key of the sentence that describes the run."""
    minimum: Array | None
    """The one best w, if there is one, whether or not the trace reaches it."""


class Family(Protocol):
    """A loss in Python, together with its twin for pages that have no kernel."""

    @property
    def names(self) -> Sequence[str]:
        """One name for each weight."""

    @property
    def sentences(self) -> Mapping[str, Sentence]:
        """A sentence for each terrain but "minimum". They may also replace the shared ones."""

    @property
    def script(self) -> str:
        """The source of the twin: an ES module that imports as if it lay in static/families/."""

    def objective(self, data: Dataset, settings: Settings) -> Objective: ...

    def terrain(self, data: Dataset, settings: Settings, careful: Trace) -> str:
        """Either "minimum", or "trough" for many minima, or the key of the reason for none.

        `careful` is a run from zero with the line search. The data are never empty.
        """

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        """Draw the still."""
