"""A formula, marked by the checker, so that any equivalent form passes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from logitbook.calculus.checker import DERIVATIVES, SECONDS, first_equal, judge, read_both
from logitbook.calculus.formula import (
    NUMPY_NAMES,
    D,
    Domain,
    Expr,
    Meaning,
    N,
    Named,
    mended,
    numpy_formula,
    sides,
    variable,
)
from logitbook.calculus.prover import VerdictStatus, Wording
from logitbook.runtime import within

from .answer import (
    AnswerCell,
    Checkable,
    Control,
    Description,
    Feedback,
)
from .fields import text_field
from .sample_points import TARGET, formula_key

SOLUTION_AND_YOURS = Wording(
    shapes="The solution is {} and yours is {}.", values="the solution is {} but yours is {}."
)


@dataclass(frozen=True, kw_only=True)
class Formula(Checkable):
    """Any formula that the checker proves equal to `target`."""

    kind = "formula"
    solution: str
    target: str
    using: Sequence[str] = ("X", "w", "y", "z", "p")
    """The quantities that an answer may name, besides N and D."""
    without: Sequence[str] = ()
    """Functions that it may not use. Derivatives are never allowed."""
    let: Mapping[str, str] = field(default_factory=dict)
    """More variables, each as its sizes and domain: {"t": "", "a": "N positive", "A": "D D"}."""
    define: Mapping[str, str] = field(default_factory=dict)

    def mark(self, given: object) -> Feedback:
        if not isinstance(given, str):
            return Feedback("unreadable", 'Give the formula as text, in quotes, like "X @ w".')
        names = self._names()
        allowed = self._allowed(names)
        try:
            # "g = X.T @ r" is read as its right side.
            text = sides(mended(given))[-1]
            for word in re.findall(r"[^\W\d]\w*", text):
                if word in names and word not in allowed:
                    using = ", ".join(self.using)
                    raise ValueError(f"Here the answer may not use {word}. Write it with {using}.")
            read_both(text, "0", allowed)
            return within(SECONDS, self._judged, text)
        except ValueError as error:
            return Feedback("unreadable", str(error))
        except TimeoutError:
            return Feedback("undecided", f"The checker gave up after {SECONDS} seconds.")

    def describe(self) -> Description:
        def quoted(words: Sequence[str]) -> str:
            return ", ".join(f"`{word}`" for word in words)

        avoid = f", without {quoted(self.without)}" if self.without else ""
        return Description(
            form=f"Write it as in NumPy, using {quoted(self.using)}{avoid}.",
            solution=f"The answer is `{self.solution}`, or any equivalent form.",
            cell=AnswerCell(blank='answer = ""', solved=f'answer = "{self.solution}"'),
        )

    def show(self, anchor: str, label: str) -> Control:
        names = self._names()
        allowed = self._allowed(names)
        key = {
            "kind": self.kind,
            "using": list(self.using),
            "banned": [name for name in names if name not in allowed],
            **formula_key(names, self.using, self.solution, self.wrong),
        }
        return Control(text_field(anchor, label, self.describe().form), key)

    def _names(self) -> dict[str, Meaning]:
        names = dict(NUMPY_NAMES)
        for name, description in self.let.items():
            words = description.split()
            shape = tuple({"N": N, "D": D}[word] for word in words if word.isupper())
            names[name] = variable(name, shape, Domain(next(filter(str.islower, words), "real")))
        for name, text in {**self.define, TARGET: self.target}.items():
            names[name] = Named(name, name, name, numpy_formula(mended(text), names))
        return names

    def _allowed(self, names: Mapping[str, Meaning]) -> dict[str, Meaning]:
        banned = [names[word] for word in (*DERIVATIVES, *self.without)]
        return {
            name: meaning
            for name, meaning in names.items()
            if (name in self.using if isinstance(meaning, Expr) else meaning not in banned)
        }

    def _judged(self, text: str) -> Feedback:
        names = self._names()
        k = first_equal([mended(wrong.answer) for wrong in self.wrong], text, names)
        if k is not None:
            return Feedback("wrong", self.wrong[k].hint, self.wrong[k].mistake)
        verdict = judge(TARGET, text, names, SOLUTION_AND_YOURS)
        if verdict:
            return Feedback("right", "It is proved equal to the solution, for all sizes.")
        message = f"{verdict.hint} {verdict.counterexample or ''}".strip()
        message = message.replace(f"`{TARGET}`", "the solution")
        if verdict.status is VerdictStatus.UNPROVED:
            return Feedback("undecided", message)
        return Feedback("wrong", message, verdict.mistake)
