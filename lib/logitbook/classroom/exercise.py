"""What an exercise is. The book, the notebooks, the worksheet and the grader all read this.

The kinds of answer hold only text and numbers, so that an assignment can store its own key.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

STUMBLES = (
    "row or column gradient",
    "outer or inner product",
    "entries to a matrix product",
    "losing X in the chain rule",
    "diagonal Jacobian",
    "likelihood or loss",
    "0/1 or ±1 labels",
    "sum or mean",
    "(N,) or (N,1)",
    "* or @",
    "dense diagonal",
    "explicit inverse",
    "sigmoid rounds to 1",
    "semidefinite or definite",
    "singular Hessian",
    "separable data",
    "divergence despite convexity",
    "default penalty",
    "IRLS weights or step",
)
"""Where learners get stuck. Each has at least one exercise."""


@dataclass(frozen=True)
class Wrong:
    """A likely wrong answer, in the same form as the right one, with its name and what to say."""

    answer: Any
    mistake: str
    hint: str


@dataclass(frozen=True, kw_only=True)
class Formula:
    """Any formula that the checker proves equal to `target`."""

    target: str
    solution: str
    using: Sequence[str] = ("X", "w", "y", "z", "p")
    """The quantities that an answer may name, besides N and D."""
    without: Sequence[str] = ()
    """Functions that it may not use. Derivatives are never allowed."""
    let: Mapping[str, str] = field(default_factory=dict)
    """More variables, each as its sizes and domain: {"t": "", "a": "N positive", "A": "D D"}."""
    define: Mapping[str, str] = field(default_factory=dict)
    wrong: Sequence[Wrong] = ()


@dataclass(frozen=True, kw_only=True)
class Number:
    """A number, or nested lists of them, each to within `tolerance`."""

    solution: Any
    tolerance: float = 0.001
    wrong: Sequence[Wrong] = ()


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One of several sentences. `order` is how they are listed, with 0 for the right one."""

    solution: str
    wrong: Sequence[Wrong]
    order: Sequence[int] = ()

    @property
    def options(self) -> dict[str, str]:
        texts = [self.solution, *(wrong.answer for wrong in self.wrong)]
        return {"abcdefgh"[place]: texts[k] for place, k in enumerate(self.order)}

    @property
    def letter(self) -> str:
        return "abcdefgh"[list(self.order).index(0)]


@dataclass(frozen=True, kw_only=True)
class Code:
    """A NumPy function, given as source. `functions.cases` says what its parameters may be."""

    solution: str
    starter: str = ""
    """Code with a bug to find. Without it the reader starts from the signature."""
    extreme: bool = True
    """Also try scores in the hundreds."""
    large: bool = True
    """Also try a size at which an N×N matrix cannot fit."""
    wrong: Sequence[Wrong] = ()


@dataclass(frozen=True, kw_only=True)
class Proof:
    """Marked by a person. Each item of the guide is worth one point."""

    guide: Sequence[str]


Answer = Formula | Number | Choice | Code | Proof


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """The texts are Markdown, in which <<name>> stands for one of the `values`."""

    title: str
    kind: Literal["derive", "compute", "code", "debug", "predict", "prove"]
    level: Literal["warm-up", "standard", "hard"]
    statement: str
    answer: Answer
    hints: Sequence[str]
    """From a nudge to nearly the answer."""
    worked: str
    values: Mapping[str, Any] = field(default_factory=dict)
    stumbles: Sequence[str] = ()
    key: str = ""
    """The name of the function that defines it. Notebooks store this, so it never changes."""
    number: str = ""


@dataclass(frozen=True, repr=False)
class Feedback:
    """True only for a right answer."""

    status: Literal["right", "wrong", "blank", "unreadable", "undecided"]
    message: str = ""
    mistake: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{HEADLINES[self.status]} {self.message}".strip()


HEADLINES = {
    "right": "✓ Right.",
    "wrong": "✗ Not yet.",
    "blank": "No answer yet.",
    "unreadable": "? That could not be read.",
    "undecided": "? That could not be marked.",
}
