"""The points at which a page compares formulas, and the values of formulas there."""

import json
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from mpmath import mp

from logitbook.calculus.formula import (
    D,
    Dim,
    Domain,
    Expr,
    Meaning,
    N,
    Numbers,
    ShapeError,
    Symbol,
    Undefined,
    Variable,
    book_names,
    formula,
    parts,
)
from logitbook.calculus.prover import DIGITS, FAR, IRREGULAR, MANY_DIGITS, SMALL, Point, draw

from .answer import Wrong
from .fields import listed

TARGET = "asked"
"""Stands for the target, so that a hint is about the answer and does not quote the question."""


@dataclass(frozen=True)
class Sample:
    use: str
    N: int
    D: int
    labels: str = "0110"
    far: bool = False
    """Everything but X is large, as far as ±100."""
    mirrored: bool = False
    """Everything but X has its sign changed, so that even one number is met with both signs."""

    @property
    def sizes(self) -> Mapping[Dim, int]:
        return {N: self.N, D: self.D}

    def drawn(self, v: Variable) -> Numbers:
        """It depends on nothing but the point and the variable, so exercises can share it."""
        lengths = tuple(self.sizes[dim] for dim in v.shape)
        if v.domain == Domain.BINARY:
            return np.resize(np.array([Fraction(c) for c in self.labels], dtype=object), lengths)
        pool = {"by hand": SMALL[:1] + SMALL[2:], "zeros": SMALL}.get(self.use, IRREGULAR)
        rng = random.Random(f"{v.name} {self.use} {self.N} {self.D} {self.labels}")
        a = draw(v, lengths, FAR if self.far and v.name != "X" else pool, rng)
        if v.name == "X" and self.use == "ones column":
            a[:, 0] = Fraction(1)
        if v.name != "X" and self.use == "zeros" and v.domain == Domain.REAL:
            a *= 0
        if v.name != "X" and self.mirrored and v.domain in (Domain.REAL, Domain.NONZERO):
            a *= -1
        return a


SAMPLES = (
    Sample("by hand", 2, 1, "10"),
    Sample("by hand", 1, 2, "0"),
    Sample("by hand", 3, 2, "110"),
    Sample("usual", 4, 3),
    Sample("usual", 3, 2),
    Sample("usual", 3, 2, mirrored=True),
    Sample("wide", 2, 4),
    Sample("long", 7, 2, "1011010"),
    Sample("all 1", 3, 2, "1"),
    Sample("all 0", 3, 2, "0"),
    Sample("ones column", 4, 3),
    Sample("D = 1", 4, 1),
    Sample("N = 1", 1, 3, "0"),
    Sample("N = 1", 1, 3, "1"),
    Sample("zeros", 3, 2),
    *(
        Sample("far", n, d, far=True, mirrored=m)
        for n, d in [(4, 1), (3, 2)]
        for m in (False, True)
    ),
)
"""The first that fails is shown, so those that can be redone by hand come first."""


class SpecialCase(NamedTuple):
    """What it means if a wrong formula is right at the samples of one `use`."""

    use: str
    mistake: str
    hint: str


SPECIAL_CASES = (
    SpecialCase("all 1", "one class only", "This holds only if every label is 1."),
    SpecialCase("all 0", "one class only", "This holds only if every label is 0."),
    SpecialCase(
        "ones column", "ones column", "This needs a first column of ones, but X is any matrix."
    ),
    SpecialCase("D = 1", "one size only", "This holds when D = 1, but not beyond."),
    SpecialCase("N = 1", "one size only", "This holds when N = 1, but not beyond."),
)


@cache
def entries(e: Expr, sample: Sample) -> list[float] | None:
    """Row by row, each the double nearest to its true value. None if there is no such value."""
    variables = {v: sample.drawn(v) for v in parts(e) if isinstance(v, Variable)}
    with mp.workdps(MANY_DIGITS if sample.far else 2 * DIGITS):
        try:
            found = np.array(Point(sample.sizes, variables).evaluator().value(e, {}), dtype=float)
        except (Undefined, IndexError, OverflowError):
            return None
    return found.ravel().tolist() if np.isfinite(found).all() else None


def formula_key(
    names: Mapping[str, Meaning], using: Sequence[str], solution: str, wrong: Sequence[Wrong]
) -> dict[str, Any]:
    """The shapes and values of an exercise's own quantities, its target among them."""
    quantities = quantities_in(names)
    own = {name: e for name, e in quantities.items() if e is not BOOK.get(name)}
    known = {}
    for k, each in enumerate(wrong):
        with suppress(ShapeError):  # Such an answer is recognised by its text.
            known[f"wrong {k}"] = formula(each.answer, names)
    right = formula(solution, names)
    needed = [own[TARGET], right, *(e for name, e in quantities.items() if name in using)]
    usable = [at for at in SAMPLES if all(entries(e, at) for e in needed)]
    if not any(at.use == "usual" for at in usable):
        raise ValueError(f"“{solution}” or its target has no value at the sample points")
    involved = parts(own[TARGET], right)
    return {
        "variables": [k for k, v in names.items() if isinstance(v, Variable) and v in involved],
        "wrong": [
            listed(each, " ".join(each.answer.split())) | {"name": f"wrong {k}"}
            for k, each in enumerate(wrong)
        ],
        "shapes": shapes_of(own | known),
        "points": [
            values_at(own | known if at.use == "usual" else own, at) if at in usable else None
            for at in SAMPLES
        ],
    }


def quantities_in(names: Mapping[str, Meaning]) -> dict[str, Expr]:
    return {name: meaning for name, meaning in names.items() if isinstance(meaning, Symbol)}


def shapes_of(quantities: Mapping[str, Expr]) -> dict[str, list[str]]:
    return {name: [dim.name for dim in e.shape] for name, e in quantities.items()}


def values_at(quantities: Mapping[str, Expr], at: Sample) -> dict[str, list[float] | None]:
    return {name: entries(e, at) for name, e in quantities.items()}


@cache
def page_tables() -> dict[str, Any]:
    """The language that the page's own reader of formulas knows."""
    file = files("logitbook.classroom") / "static" / "language.json"
    tables: dict[str, Any] = json.loads(file.read_text(encoding="utf-8"))
    return tables


BOOK = quantities_in(book_names())
