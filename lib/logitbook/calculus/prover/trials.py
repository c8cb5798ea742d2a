"""The numeric pass: tries a claim at actual points, and looks for the simplest that breaks it."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from mpmath import mp

from logitbook.calculus.formula import (
    ONE,
    Condition,
    Delta,
    Dim,
    Domain,
    Entry,
    Evaluator,
    Expr,
    Index,
    Indices,
    Named,
    Numbers,
    Product,
    Size,
    Sum,
    Undefined,
    Variable,
    each,
    free_indices as free_indices_of,
    parts as parts_of,
    real,
)

Pool = tuple[Fraction, ...]
ZERO_ONE: Pool = (Fraction(0), Fraction(1), Fraction(1))
MOSTLY_ZERO: Pool = (Fraction(1), *[Fraction(0)] * 9)
SMALL: Pool = tuple(map(Fraction, (-1, 0, 1, 2)))
IRREGULAR: Pool = tuple(Fraction(k, 100) for k in range(-150, 151) if k % 5)
FAR: Pool = tuple(map(Fraction, (-100, -30, -10, 10, 30, 100)))

DIGITS = 75
MANY_DIGITS = 300
"""Enough to tell σ(400) from 1."""
MOST_BITS = 12_000
"""A point that would need more than this to be trusted is passed over."""
MOST_PLACES = 12
"""How many combinations of a claim's free indices are tried at one point."""


class Wording(NamedTuple):
    """How a verdict speaks of the two sides. Each sentence has a place for either of them."""

    shapes: str = "The left side is {} and the right is {}."
    values: str = "the left side is {} but the right side is {}."


LEFT_AND_RIGHT = Wording()


@dataclass(frozen=True)
class Point:
    sizes: Mapping[Dim, int]
    values: Mapping[Variable, Numbers]

    def evaluator(self) -> Evaluator:
        return Evaluator(self.sizes, {v: each(real, a) for v, a in self.values.items()})


@dataclass(frozen=True, eq=False, repr=False)
class Counterexample:
    """A point where the sides differ or, if `problem` says so, where one has no value."""

    values: Mapping[str, Any]
    """Each size, variable and free index, by name."""
    left: Any
    right: Any
    problem: str
    sentence: str

    def __repr__(self) -> str:
        return self.sentence


def counterexample(
    point: Point,
    at: Indices,
    derived: Mapping[str, Any] | None = None,
    sides: Sequence[Any] = (),
    problem: str = "",
    wording: Wording = LEFT_AND_RIGHT,
) -> Counterexample:
    """`derived` quantities are written out too, to help a reader who follows by hand."""
    sizes = {dim.name: length for dim, length in reversed(list(point.sizes.items()))}
    indices = {k.name: place + k.dim.first for k, place in at.items()}
    exact = {**sizes, **{v.name: a for v, a in point.values.items()}, **indices}
    where = "With " + ", ".join(f"{k} = {_text(a)}" for k, a in exact.items()) if exact else "Here"
    values = {k: a if type(a) is int else np.array(a, dtype=float) for k, a in exact.items()}
    if problem:
        return Counterexample(values, None, None, problem, f"{where}, there is {problem}.")

    if derived:
        where += f" (so {', '.join(f'{name} = {_text(a, 4)}' for name, a in derived.items())})"
    a, b = sides
    digits = next((n for n in range(4, 99) if _text(a, n) != _text(b, n)), 99)
    sentence = f"{where}, {wording.values.format(_text(a, digits), _text(b, digits))}"
    return Counterexample(values, np.array(a, dtype=float), np.array(b, dtype=float), "", sentence)


def _text(a: Any, digits: int = 6) -> str:
    if np.ndim(a):
        return "[" + ", ".join(_text(part, digits) for part in a) + "]"
    value = np.asarray(a, dtype=object)[()]
    value = real(value) if isinstance(value, Fraction | int) else value
    noise = mp.mpf(10) ** (-0.3 * mp.dps)
    return str(mp.nstr(mp.chop(value, noise), digits)).removesuffix(".0")


def draw(v: Variable, lengths: tuple[int, ...], pool: Pool, rng: random.Random) -> Numbers:
    def one() -> Fraction:
        if v.domain in (Domain.BINARY, Domain.SIGN):
            return Fraction(rng.randrange(2) or -(v.domain == Domain.SIGN))
        if v.domain == Domain.COUNT:
            return Fraction(math.ceil(abs(rng.choice(pool)) * (3 if pool is IRREGULAR else 1)))
        a = rng.choice(pool)
        if v.domain in (Domain.POSITIVE, Domain.NONZERO, Domain.UNIT) and not a:
            return one()
        if v.domain == Domain.UNIT:
            return abs(a) / (1 + abs(a))
        return abs(a) if v.domain == Domain.POSITIVE else a

    a = np.array([one() for _ in range(math.prod(lengths))], dtype=object).reshape(lengths)
    if v.domain == Domain.SYMMETRIC:
        a = np.where(np.tri(len(a), dtype=bool), a, a.T)
    if v.domain == Domain.SUMS_TO_ONE:
        rows = a.T if v.shape[-1] == ONE else a
        rows[..., -1] += 1 - rows.sum(axis=-1)
    if v.domain == Domain.ONE_HOT:
        rows = a.T if v.shape[-1] == ONE else a
        rows *= 0
        for place in np.ndindex(rows.shape[:-1]):
            rows[(*place, rng.randrange(rows.shape[-1]))] = Fraction(1)
    if v.domain in (Domain.INVERTIBLE, Domain.DEFINITE):
        # As LU or LLᵀ, with no zero on a diagonal.
        lower, upper = np.tril(a, -1) + np.diag(abs(np.diag(a)) + 1), np.triu(a, 1)
        signs = np.diag([Fraction(rng.choice((-1, 1))) for _ in a])
        a = lower @ (lower.T if v.domain == Domain.DEFINITE else upper + signs)
    return a


class Trials:
    """Seeded, so that a claim always meets the same points."""

    def __init__(
        self,
        left: Expr,
        right: Expr,
        given: Sequence[Condition] = (),
        wording: Wording = LEFT_AND_RIGHT,
    ) -> None:
        self.left, self.right, self.given, self.wording = left, right, given, wording
        self.rng = random.Random(0)
        nodes = parts_of(left, right, *(condition.operand for condition in given))
        self.variables = sorted((e for e in nodes if isinstance(e, Variable)), key=lambda v: v.name)
        self.named = [e for e in reversed(nodes) if isinstance(e, Named) and e.name in ("z", "p")]
        self.least = _least_sizes(nodes)
        self.tried = 0
        """How many points met the stated conditions and gave both sides a value."""

    def confirm(self) -> Counterexample | None:
        """Try irregular numbers at a few sizes: all 1, with N the largest, then with N small."""
        count = len(self.least)
        undefined = None
        for lengths in ([1] * count, [2, 3, 4, *[2] * count], [3, *[2] * count]):
            found = self.attempt(lengths[:count], IRREGULAR, DIGITS, draws=30)
            if found and not found.problem:
                return found
            undefined = undefined or found
        return undefined

    def search(self) -> Iterator[Counterexample]:
        """Failures, roughly from the easiest to redo by hand to the hardest."""
        count = len(self.least)
        small = sorted(product((1, 2, 3), repeat=count), key=lambda s: (math.prod(s), s))[:12]
        plan = [(s, pool) for s in small for pool in (ZERO_ONE,) * 3 + (SMALL,) * 4]
        plan += [(s, IRREGULAR) for s in small[-2:]] + [(small[0], MOSTLY_ZERO)] * 3
        for lengths, pool in plan:
            if found := self.attempt(lengths, pool, DIGITS):
                yield found
        for lengths, v in product(small[:3] * 4, self.variables):
            if found := self.attempt(lengths, SMALL, MANY_DIGITS, far=v):
                yield found
        for axis, length in product(range(count), (4, 5, 7)):
            lengths = tuple(length if k == axis else 2 for k in range(count))
            if found := self.attempt(lengths, IRREGULAR, MANY_DIGITS):
                yield found

    def attempt(
        self,
        lengths: Sequence[int],
        pool: Pool,
        digits: int,
        draws: int = 1,
        far: Variable | None = None,
    ) -> Counterexample | None:
        """Compare the sides at the first of `draws` points that meets the stated conditions."""
        sizes = {dim: max(n, self.least[dim]) for dim, n in zip(self.least, lengths, strict=True)}
        for _ in range(draws):
            values = {
                v: draw(
                    v, tuple(sizes.get(d, 1) for d in v.shape), FAR if v == far else pool, self.rng
                )
                for v in self.variables
            }
            point = Point(sizes, values)
            with mp.workdps(digits):
                here = point.evaluator()
                broken = [
                    condition.kind
                    for condition in self.given
                    for at in _places(free_indices_of(condition.operand), sizes)
                    if not here.holds(condition, at)
                ]
                if not broken:
                    return self.compare(point, here)
            if "invertible" in broken:  # Not by chance: N < D, say. Another draw would not help.
                break
        return None

    def compare(self, point: Point, here: Evaluator) -> Counterexample | None:
        places = _places(free_indices_of(self.left, self.right), point.sizes)
        if len(places) > MOST_PLACES:
            places = self.rng.sample(places, MOST_PLACES)
        for at in places:
            first = self.gap(here, at)
            if first == 0:
                continue
            # A true difference stays when the precision rises. Rounding makes a stable one too, as
            # in cosh² − sinh², until there are digits for the largest and the smallest value met.
            if (bits := 2 * mp.prec + 6 * _span(here.met)) > MOST_BITS:
                return None
            shown = 2 * mp.dps
            with mp.workprec(bits):
                finer = point.evaluator()
                second = self.gap(finer, at)
                if isinstance(second, str):
                    return counterexample(point, at, problem=second)
                if second == 0 or isinstance(first, str) or abs(second - first) > first / 1000:
                    continue
                sides = [finer.value(e, at) for e in (self.left, self.right)]
                derived = {e.name: finer.value(e, {}) for e in self.named}
            with mp.workdps(shown):
                return counterexample(point, at, derived, sides, wording=self.wording)
        self.tried += 1
        return None

    def gap(self, here: Evaluator, at: Indices) -> Any:
        """The largest difference, which is 0 if it is negligible, or why there is none."""
        try:
            a, b = here.value(self.left, at), here.value(self.right, at)
        except Undefined as problem:
            return str(problem)
        gap = _largest(a - b)
        return gap if gap > (1 + _largest(a)) * mp.mpf(10) ** (-0.3 * mp.dps) else 0


def _span(values: Sequence[Any]) -> int:
    """How many binary places the most extreme of the values lies from 1."""
    numbers = (x for a in values for x in np.asarray(a, dtype=object).flat)
    return max((abs(mp.mag(x)) for x in numbers if x), default=0)


def _largest(a: Any) -> Any:
    return max(map(abs, np.asarray(a, dtype=object).flat))


def _places(indices: list[Index], sizes: Mapping[Dim, int]) -> list[dict[Index, int]]:
    cells = product(*(range(sizes[k.dim]) for k in indices))
    return [dict(zip(indices, cell, strict=True)) for cell in cells]


def _least_sizes(nodes: list[Expr]) -> dict[Dim, int]:
    """Each size in the claim with the least value that has the entries it names. N comes last."""
    needs: list[tuple[Dim, Any]] = [(dim, None) for e in nodes for dim in e.shape]
    for e in nodes:
        match e:
            case Size(dim):
                needs.append((dim, None))
            case Sum(k) | Product(k):
                needs.append((k.dim, None))
            case Delta(i, j):
                needs.append((i.dim, j))
            case Entry(array, keys):
                needs += zip(array.shape, (key for key in keys if key is not None), strict=True)
    least: dict[Dim, int] = {}
    for dim, key in sorted(needs, key=lambda need: (need[0].name == "N", need[0].name)):
        if dim != ONE:
            least[dim] = max(least.get(dim, 1), key - dim.first + 1 if type(key) is int else 1)
    return least
