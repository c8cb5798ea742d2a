"""What `derive` returns: the lines and their reasons, as text, as LaTeX and in Jupyter."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape

from logitbook.calculus.blackboard import (
    Row,
    anchor,
    legend,
    rows_html,
    sentence,
    with_inputs,
    written_symbols,
)
from logitbook.calculus.formula import (
    Claim,
    Condition,
    Expr,
    Named,
    Symbol,
    Variable,
    condition_tex,
    latex,
    let_line,
    plain,
    side_tex,
    substituted,
)

from .lines import Line
from .program import source
from .proving import Judgement
from .shown import as_shown


@dataclass(frozen=True)
class WorkedStep:
    formula: str
    """The whole equation, in the plain language."""
    reason: str
    link: str
    """The address, within the book, of the equation that teaches the rule."""
    proved: bool
    """If not, its sides were only seen to agree in numbers."""


@dataclass(frozen=True, repr=False)
class Worked:
    claim: Claim
    lines: tuple[tuple[Line, Judgement], ...]
    short_names: tuple[Named, ...] = ()
    """Names that the lines use and the reader did not give."""

    @property
    def result(self) -> str:
        return self._text(self.lines[-1][0].right)

    @property
    def reading(self) -> str:
        """The question as it was understood, with its `let` lines."""
        return str(self.claim)

    @property
    def conditions(self) -> tuple[str, ...]:
        """What must hold for the result to have a value, such as "A is invertible"."""
        return tuple(dict.fromkeys(map(sentence, self.lines[-1][1].unmet)))

    @cached_property
    def steps(self) -> tuple[WorkedStep, ...]:
        return tuple(
            WorkedStep(
                f"{self._text(line.head)} == {self._text(line.right)}",
                str(line.reason),
                f"{line.reason.page}.html#{anchor(line.reason.equation)}",
                bool(judgement.working),
            )
            for line, judgement in self.lines
        )

    @cached_property
    def code(self) -> str:
        variables = [s for s in self._symbols if isinstance(s, Variable)]
        return source(self._in_readers_names(self.lines[-1][0].right), variables)

    @property
    def latex(self) -> str:
        """The rows of an `align` environment."""
        defined = (s for s in self._symbols if isinstance(s, Named))
        rows = [f"{s.tex} &= {latex(as_shown(s.definition))}" for s in defined]
        for line, judgement, continues, new in self._rows():
            head, right = as_shown(line.head), as_shown(line.right)
            words = [
                line.reason.words,
                *(f"if ${tex}${rest}" for tex, rest in map(condition_tex, new)),
            ]
            words += [] if judgement.working else ["not proved"]
            left = "" if continues else f"{side_tex(head, right)} "
            rows.append(rf"{left}&= {side_tex(right, head)} && \text{{{'; '.join(words)}}}")
        return " \\\\\n".join(rows)

    @cached_property
    def _symbols(self) -> list[Symbol]:
        asked = self.claim.steps[0].left
        assert asked
        return with_inputs([*self.claim.symbols, *written_symbols(asked), *self.short_names])

    def _in_readers_names(self, e: Expr) -> Expr:
        return substituted(e, {name: name.definition for name in self.short_names})

    def _text(self, e: Expr) -> str:
        return plain(self._in_readers_names(e))

    def _rows(self) -> Iterator[tuple[Line, Judgement, bool, list[Condition]]]:
        """With whether each goes on from the last, and the conditions that are new in it."""
        head, said = None, set[str]()
        for line, judgement in self.lines:
            new = {sentence(c): c for c in judgement.unmet if sentence(c) not in said}
            yield line, judgement, line.head == head, list(new.values())
            head = line.head
            said.update(new)

    def __repr__(self) -> str:
        is_guessed = self.claim.guessed or self.claim.textbook or self.claim.choices
        given = self._symbols if is_guessed else self.short_names
        rows = [*map(let_line, given)]
        for line, judgement, continues, new in self._rows():
            rows += [] if continues else ["", plain(line.head)]
            notes = [str(line.reason), *(f"if {sentence(c)}" for c in new)]
            notes += [] if judgement.working else ["NOT PROVED, but it agrees in numbers"]
            rows.append(f"  = {plain(line.right)}")
            rows.append(f"        {'✓' if judgement.working else '?'} {'; '.join(notes)}")
        return "\n".join(rows).strip()

    def _repr_html_(self) -> str:
        rows = []
        for line, judgement, continues, _ in self._rows():
            words, number = line.reason
            link = f'<a href="{line.reason.page}.ipynb#{anchor(number)}">({number})</a>'
            sides = as_shown(line.head), as_shown(line.right)
            reason = f"{escape(words)}, {link}"
            rows.append(Row(*sides, continues, reason, judgement.conditions, judgement.working))
        return (
            f'<div class="lb-report" data-status="derived">{legend(self._symbols)}</div>'
            + rows_html(rows, None, result=None)
        )
