"""Names the mistake in a false claim, by finding the smallest change that makes it true."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from mpmath import mp

from logitbook.calculus.formula import (
    VOCABULARY,
    Binary,
    Constant,
    Diag,
    Dim,
    Domain,
    Evaluator,
    Expr,
    Numbers,
    ShapeError,
    Size,
    Symbol,
    Variable,
    children,
    is_derivative,
    long_axes,
    parts,
    plain,
    unchecked,
)
from logitbook.calculus.prover import DIGITS, IRREGULAR, Point, draw

from .mistakes import RULES, SCALES, SLIPS, Diagnosis, Rule
from .rewriting import WILDCARDS, everywhere, rewrites
from .roles import roles

MOST_TRIALS = 4000
"""How many repairs are tried. It is a count, so that a hint does not depend on the machine."""
NO_VALUE = (ValueError, ArithmeticError, IndexError)  # w[5] is past the points' sizes.
LABELS = {Domain.BINARY: (0, 1), Domain.SIGN: (-1, 1)}


class Remedy(NamedTuple):
    """A rule in the claim's own letters."""

    rule: Rule
    pattern: Expr
    repair: Expr
    letters: Mapping[str, str]

    def diagnosis(self, part: Expr) -> Diagnosis:
        hint = self.rule.hint.format(part=f"`{plain(part)}`", **self.letters)
        return Diagnosis(self.rule.mistake, hint)


@lru_cache(maxsize=2048)
def _remedy(rule: Rule, cast: tuple[tuple[str, Expr | Dim], ...]) -> Remedy | None:
    names = {**VOCABULARY, **WILDCARDS, **dict(cast)}
    letters = {role: plain(Size(e) if isinstance(e, Dim) else e) for role, e in cast}
    letters = {role: f"({text})" if " " in text else text for role, text in letters.items()}
    with suppress(ValueError):
        return Remedy(rule, unchecked(rule.pattern, names), unchecked(rule.repair, names), letters)
    return None


def _parts(*sides: Expr) -> list[Expr]:
    """As `parts`, but also where shapes clash, so that a word has no meaning."""
    found: list[Expr] = []
    for e in sides:
        try:
            found += parts(e)
        except ShapeError:
            found += _parts(*children(e))
    return list(dict.fromkeys(found))


class Doctor:
    """Compares formulas in numbers only. A hint is a suggestion, so it needs no proof."""

    def __init__(self, *sides: Expr) -> None:
        nodes = _parts(*sides)
        self.roles = roles(nodes)
        nodes += parts(*(e for cast in self.roles.values() for e in cast if isinstance(e, Expr)))
        self.variables = list(dict.fromkeys(e for e in nodes if isinstance(e, Variable)))
        dims = [dim for v in self.variables for dim in long_axes(v.shape)]
        dims += [e.dim for e in nodes if isinstance(e, Size)]
        # A matrix of data is tall, so that XᵀX has an inverse.
        self.tall = {v.shape[0] for v in self.variables if len(set(long_axes(v.shape))) == 2}
        self.dims = list(dict.fromkeys(dims))
        self.trials = 0
        self.usual = [self.point(), self.point(less=1), self.point(change=_mirrored)]

    def point(
        self,
        less: int = 0,
        sizes: Mapping[Dim, int] | None = None,
        labels: str = "0110",
        change: Callable[[Variable, Numbers], Numbers] = lambda _, a: a,
    ) -> Evaluator:
        sizes = {dim: 3 + (dim in self.tall) - less for dim in self.dims} | dict(sizes or {})
        rng, values = random.Random(sum(sizes.values())), {}
        for v in self.variables:
            lengths = tuple(sizes.get(dim, 1) for dim in v.shape)
            a = draw(v, lengths, IRREGULAR, rng)
            if v.domain in LABELS:
                a = np.resize([Fraction(LABELS[v.domain][int(c)]) for c in labels], lengths)
            values[v] = change(v, a)
        return Point(sizes, values).evaluator()

    def agree(
        self, left: Expr, right: Expr, points: list[Evaluator] | None = None, within: float = 1e-22
    ) -> bool:
        def gap(point: Evaluator) -> Any:
            a, b = (np.asarray(point.value(e, {}), dtype=object) for e in (left, right))
            return np.max(abs(a - b)) / (1 + np.max(abs(a)))

        self.trials += 1
        with suppress(*NO_VALUE, KeyError):  # A size that only an eye or a sum has is in no point.
            return left.shape == right.shape and all(
                gap(at) < within for at in points or self.usual
            )
        return False

    def remedies(self, rules: Sequence[Rule]) -> list[Remedy]:
        found = []
        for rule in rules:
            text = " ".join([rule.pattern, rule.repair, *re.findall(r"\{(\w)\}", rule.hint)])
            wanted = sorted(set(re.findall(r"(?<![\w.])[^\Wa-dk\d]\b", text)))
            for cast in product(*(self.roles.get(role, ()) for role in wanted)):
                found.append(_remedy(rule, tuple(zip(wanted, cast, strict=True))))
        return [remedy for remedy in found if remedy]

    def repairs(self, e: Expr, remedies: Sequence[Remedy]) -> Iterator[tuple[Remedy, Expr, Expr]]:
        """Each remedy at each place, with the part that it changes and the result."""
        for remedy in remedies:
            if remedy.rule.everywhere:
                changed = everywhere(e, remedy.pattern, remedy.repair)
                ways = iter([(remedy.pattern, changed)] * (changed != e))
            else:
                ways = rewrites(e, remedy.pattern, remedy.repair)
            for part, repaired in ways:
                if self.trials > MOST_TRIALS:
                    return
                yield remedy, part, repaired

    def one_mistake(self, target: Expr, answer: Expr) -> Iterator[Diagnosis]:
        if self.agree(target, answer, within=1e-28):
            yield Diagnosis("rarely", "The sides agree for ordinary values and sizes, but not all.")
        if self.agree(target, answer, within=1e-5):
            yield Diagnosis("nearly", "The sides are very close, but a tiny difference remains.")
        for scale in self.remedies(SCALES):
            if self.agree(target, _scaled(answer, scale)):
                yield scale.diagnosis(answer)
        whole = []
        if (factor := self.factor(target, answer)) is not None:
            whole = [
                Diagnosis(
                    "constant factor", f"`{plain(answer)}` is {factor} times what it should be."
                )
            ]
        for remedy, part, repaired in self.repairs(answer, self.remedies(RULES)):
            if self.agree(target, repaired):
                # A factor on the whole could be put right at many places, most of them innocent.
                yield from whole if remedy.rule.mistake == "constant factor" else ()
                yield remedy.diagnosis(part)
        yield from whole

    def factor(self, target: Expr, answer: Expr) -> Fraction | None:
        with suppress(*NO_VALUE, KeyError):
            a, b = (np.ravel(self.usual[0].value(e, {}))[0] for e in (answer, target))
            ratio = Fraction(float(a / b)).limit_denominator(100)
            if ratio and self.agree(Binary("*", Constant(ratio), target), answer):
                return ratio
        return None

    def special_case(self, left: Expr, right: Expr) -> Iterator[Diagnosis]:
        def holds(**point: Any) -> bool:
            return self.agree(left, right, [self.point(less, **point) for less in (0, -1, -2)])

        for values in {LABELS[v.domain] for v in self.variables if v.domain in LABELS}:
            for k in (1, 0):
                if holds(labels=str(k)):
                    only, other = values[k], values[1 - k]
                    hint = f"This holds only if every label is {only}: class {other} is mishandled."
                    yield Diagnosis("one class only", hint)
        for M in self.roles["M"]:
            assert isinstance(M, Variable)
            if M.shape[0] == M.shape[1] and holds(
                change=lambda v, a, M=M: a + a.T if v == M else a
            ):
                hint = f"This holds if {M.name} is symmetric, but here it is any square matrix."
                yield Diagnosis("symmetric only", hint)
            if M in self.roles.get("X", ()) and holds(
                change=lambda v, a, M=M: _with_ones(a) if v == M else a
            ):
                hint = f"This holds if the first column of {M.name} is all ones. It need not be."
                yield Diagnosis("ones column", hint)
        for dim in reversed(self.roles["n"]):
            assert isinstance(dim, Dim)
            if all(holds(sizes={dim: 1}, labels=labels) for labels in ("0110", "1001")):
                if self.agree(Diag(left), Diag(right)) and len(left.shape) == 2:
                    hint = "The diagonal is right, but the entries off it are not."
                    yield Diagnosis("off-diagonal", hint)
                if not self.agree(left, Binary("-", left, left), [self.point(sizes={dim: 1})]):
                    hint = f"This holds when {dim.name} = 1, but not beyond."
                    yield Diagnosis("one size only", hint)

    def two_mistakes(self, target: Expr, answer: Expr) -> Iterator[Diagnosis]:
        scales = list({scale.repair: scale for scale in reversed(self.remedies(SCALES))}.values())[
            ::-1
        ]
        for remedy, part, repaired in self.repairs(answer, self.remedies(RULES)):
            for scale in scales:
                if self.agree(target, _scaled(repaired, scale)):
                    yield both(remedy.diagnosis(part), scale.diagnosis(answer))
        for first, second in combinations(scales, 2):
            if self.agree(target, _scaled(_scaled(answer, first), second)):
                yield both(first.diagnosis(answer), second.diagnosis(answer))
        slips = self.remedies([r for r in RULES if r.mistake in SLIPS and r.pattern != "a"])
        for first, part, repaired in self.repairs(answer, slips):
            for second, other, mended in self.repairs(repaired, slips):
                if self.agree(target, mended):
                    yield both(first.diagnosis(part), second.diagnosis(other))


def _scaled(e: Expr, scale: Remedy) -> Expr:
    return everywhere(scale.repair, scale.pattern, e)


def _mirrored(v: Variable, a: Numbers) -> Numbers:
    return -a if v.domain == Domain.REAL else a


def _with_ones(a: Numbers) -> Numbers:
    return np.column_stack([np.full(len(a), Fraction(1)), a[:, 1:]])


def both(first: Diagnosis, second: Diagnosis) -> Diagnosis:
    return Diagnosis(first.mistake, f"There seem to be two mistakes. {first.hint} {second.hint}")


def is_question(e: Expr) -> bool:
    """Whether this side looks like what was asked, such as L or grad(L), rather than an answer."""

    def differentiates(part: Expr) -> bool:
        return is_derivative(part) or any(map(differentiates, children(part)))

    return isinstance(e, Symbol) or differentiates(e)


def first_equal(known: Sequence[Expr], e: Expr) -> int | None:
    """The place of the first known formula with the value of `e`, at ordinary points."""
    with mp.workdps(DIGITS):
        doctor = Doctor(e, *known)
        return next((k for k, each in enumerate(known) if each == e or doctor.agree(each, e)), None)


def diagnose(left: Expr, right: Expr) -> Diagnosis | None:
    """The sides differ in value or in shape."""
    orders = [(left, right), (right, left)]
    if is_question(left) != is_question(right):
        orders = orders[:1] if is_question(left) else orders[1:]
    elif is_derivative(left) and isinstance(right, Symbol):  # As in grad(f) == a.
        orders = orders[:1]
    with mp.workdps(DIGITS):
        doctor = Doctor(left, right)
        searches = [
            *(doctor.one_mistake(*order) for order in orders),
            doctor.special_case(left, right),
            *(doctor.two_mistakes(*order) for order in orders),
        ]
        return next((diagnosis for search in searches for diagnosis in search), None)
