"""Lays out an exercise for paper: one page to fill in, and its key on the next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from logitbook.calculus.blackboard import prose, style
from logitbook.classroom.bank import filled, tex
from logitbook.classroom.exercise import Exercise

from .templating import rendered


@dataclass(frozen=True, repr=False)
class Worksheet:
    exercise: Exercise
    given: Mapping[str, Sequence[Any]]
    """Columns of a table with a row for each sample, under their headings in TeX."""
    asked: Mapping[str, Sequence[Any]]
    """More columns, which only the key fills in."""
    table: str
    """The task that goes with the table."""
    steps: Sequence[tuple[str, str]]
    """Each task and its answer, in which <<name>> is one of the exercise's values."""

    def __repr__(self) -> str:
        return f"<Worksheet: {self.exercise.title}>"

    def _repr_html_(self) -> str:
        def text(template: str) -> Markup:
            return Markup(prose(" ".join(filled(template, self.exercise.values).split())))

        return style() + rendered("worksheet.html", sheet=self, text=text, tex=tex)
