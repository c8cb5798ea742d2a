"""Names the mistake in a false claim, by finding the smallest change that makes it true."""

import ast
import random
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product
from typing import Any

import numpy as np
from mpmath import mp

from logitbook.calculus.formula import (
    D,
    Dim,
    Domain,
    Evaluator,
    Meaning,
    N,
    Undefined,
    Variable,
    numpy_formula,
)
from logitbook.calculus.prover import DIGITS, IRREGULAR, Point, draw

from .mistakes import RULES, SCALES, SLIPS, Diagnosis, Rule
from .rewriting import is_derivative, rewrites, tree

SECONDS = 4
"""How long to look for a repair."""


class Doctor:
    """Compares formulas in numbers only. A hint is a suggestion, so it needs no proof."""

    def __init__(self, names: Mapping[str, Meaning]) -> None:
        self.names = names
        self.deadline = time.monotonic() + SECONDS
        self.usual = [self.point({N: 4, D: 3}), self.point({N: 3, D: 2})]

    def point(self, sizes: dict[Dim, int], labels: str = "0110", ones: bool = False) -> Evaluator:
        rng, values = random.Random(sum(sizes.values())), {}
        for v in self.names.values():
            if isinstance(v, Variable):
                lengths = tuple(sizes.setdefault(dim, 2) for dim in v.shape)
                values[v] = draw(v, lengths, IRREGULAR, rng)
                if v.domain == Domain.BINARY:
                    values[v] = np.resize([Fraction(c) for c in labels], lengths)
                if ones and v.name == "X":
                    values[v][:, 0] = Fraction(1)
        return Point(sizes, values).evaluator()

    def values(self, text: str, points: list[Evaluator]) -> Iterator[Any]:
        e = numpy_formula(text, self.names)
        return (np.asarray(point.value(e, {}), dtype=object) for point in points)

    def gap(self, left: str, right: str, points: list[Evaluator] | None = None) -> Iterator[Any]:
        """The largest relative difference at each point."""
        sides = (self.values(text, points or self.usual) for text in (left, right))
        for a, b in zip(*sides, strict=True):
            same_shape = a.shape == b.shape
            yield np.max(abs(a - b)) / (1 + np.max(abs(a))) if same_shape else mp.inf

    def agree(
        self, left: str, right: str, points: list[Evaluator] | None = None, within: float = 1e-22
    ) -> bool:
        with suppress(ValueError, Undefined, IndexError):  # w[5] is past the points' sizes.
            return all(gap < within for gap in self.gap(left, right, points))
        return False

    def repairs(self, text: str, rules: list[Rule]) -> Iterator[tuple[Diagnosis, str]]:
        for rule in rules:
            for part, repaired in rewrites(text, rule.pattern, rule.repair, rule.everywhere):
                if time.monotonic() > self.deadline:
                    return
                yield Diagnosis(rule.mistake, rule.hint.format(f"`{part}`")), repaired

    def one_mistake(self, target: str, answer: str) -> Iterator[Diagnosis]:
        if self.agree(target, answer, within=1e-28):
            yield Diagnosis("rarely", "The sides agree for ordinary values and sizes, but not all.")
        if self.agree(target, answer, within=1e-5):
            yield Diagnosis("nearly", "The sides are very close, but a tiny difference remains.")
        for scale, diagnosis in SCALES.items():
            if self.agree(target, f"({answer})*({scale})"):
                yield diagnosis
        yield from (d for d, text in self.repairs(answer, RULES) if self.agree(target, text))
        if (factor := self.factor(target, answer)) is not None:
            yield Diagnosis("constant factor", f"`{answer}` is {factor} times what it should be.")

    def factor(self, target: str, answer: str) -> Fraction | None:
        with suppress(ValueError, ArithmeticError, IndexError):
            a, b = (next(self.values(text, self.usual)).flat[0] for text in (answer, target))
            ratio = Fraction(float(a / b)).limit_denominator(100)
            if ratio and self.agree(f"({target})*({ratio})", answer):
                return ratio
        return None

    def special_case(self, left: str, right: str) -> Iterator[Diagnosis]:
        for label, other in ("10", "01"):
            if self.agree(left, right, [self.point({N: 4, D: 3}, labels=label)]):
                hint = f"This holds only if every label is {label}: class {other} is mishandled."
                yield Diagnosis("one class only", hint)
        if self.agree(left, right, [self.point({N: n, D: 3}, ones=True) for n in (4, 5, 6, 7)]):
            hint = "This holds if the first column of X is all ones, but X here is any matrix."
            yield Diagnosis("ones column", hint)
        for dim, sizes in ((D, {N: 4, D: 1}), (N, {N: 1, D: 3})):
            if self.agree(left, right, [self.point(sizes, labels=y) for y in ("0110", "1001")]):
                yield Diagnosis("one size only", f"This holds when {dim.name} = 1, but not beyond.")

    def two_mistakes(self, target: str, answer: str) -> Iterator[Diagnosis]:
        for (first, text), (scale, second) in product(self.repairs(answer, RULES), SCALES.items()):
            if time.monotonic() < self.deadline and self.agree(target, f"({text})*({scale})"):
                yield both(first, second)
        for (a, first), (b, second) in combinations(SCALES.items(), 2):
            if self.agree(target, f"({answer})*({a})*({b})"):
                yield both(first, second)
        slips = [rule for rule in RULES if rule.mistake in SLIPS and rule.pattern != "a"]
        for first, text in self.repairs(answer, slips):
            for second, mended in self.repairs(text, slips):
                if self.agree(target, mended):
                    yield both(first, second)


def both(first: Diagnosis, second: Diagnosis) -> Diagnosis:
    return Diagnosis(first.mistake, f"There seem to be two mistakes. {first.hint} {second.hint}")


def is_question(text: str) -> bool:
    """Whether this side looks like what was asked, such as L or grad(L), rather than an answer."""
    return isinstance(tree(text), ast.Name) or any(map(is_derivative, ast.walk(tree(text))))


def first_equal(known: Sequence[str], text: str, names: Mapping[str, Meaning]) -> int | None:
    """The place of the first known formula with the value of `text`, at ordinary points."""
    with mp.workdps(DIGITS):
        doctor = Doctor(names)
        return next((k for k, e in enumerate(known) if e == text or doctor.agree(e, text)), None)


def diagnose(left: str, right: str, names: Mapping[str, Meaning]) -> Diagnosis | None:
    """The sides are mended text, and differ in value or in shape."""
    orders = [(left, right), (right, left)]
    if is_question(left) != is_question(right):
        orders = orders[:1] if is_question(left) else orders[1:]
    with mp.workdps(DIGITS):
        doctor = Doctor(names)
        searches = [
            *(doctor.one_mistake(*order) for order in orders),
            doctor.special_case(left, right),
            *(doctor.two_mistakes(*order) for order in orders),
        ]
        return next((diagnosis for search in searches for diagnosis in search), None)
