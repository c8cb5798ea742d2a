"""Curvature: a point and a direction in which it is negative, or a proof that it never is."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
import sympy as sp
from mpmath import mp

from logitbook.calculus.formula import (
    ONE,
    Derivative,
    Domain,
    Entry,
    Evaluator,
    Expr,
    Index,
    Undefined,
    Variable,
)

from .atoms import Unsupported
from .decide import has_sign, summands
from .lowering import Lowering, Scope
from .normal_form import normal
from .ratios import ratio
from .signs import NONNEGATIVE, POSITIVE
from .trials import Counterexample, Point, Trials, Wording, counterexample

MOST_ENTRIES = 6
"""Of the variable, at a point where the whole Hessian is found by differences."""


def _adds_up_squares(e: sp.Expr, rounds: int = 3) -> bool:
    """Over one denominator, Σq·Σqv² − (Σqv)² is a double sum of terms q q′(v − v′)²/2."""
    if has_sign(e, NONNEGATIVE, binary=True, rounds=0):
        return True
    found = ratio(normal(e))
    top, bottom = found.expression(found.top), found.expression(found.bottom)
    if not (rounds and has_sign(bottom, POSITIVE, binary=False, rounds=0)):
        return False
    return any(_adds_up_squares(term, rounds - 1) for term in summands(top))


def never_negative(number: Expr) -> bool:
    """Wherever it has a value, for all sizes."""
    try:
        return _adds_up_squares(Lowering().entry(number, (), Scope()))
    except Unsupported:
        return False


def is_semidefinite(matrix: Expr) -> bool:
    return bool(Lowering().inversion.forms.definite(matrix))


class Curvatures(Trials):
    """The same points as for an equality. It differences f itself, and uses no formula for H."""

    def __init__(self, f: Expr, x: Variable) -> None:
        super().__init__(f, x)
        self.x = x
        self.keys = [
            tuple(0 if dim == ONE else Index(f"{side}{k}*", dim) for k, dim in enumerate(x.shape))
            for side in "ab"
        ]
        self.second = Derivative(f, tuple(Entry(x, keys) if keys else x for keys in self.keys))

    def hessian(self, here: Evaluator) -> Any:
        cells = list(np.ndindex(here.lengths(self.x.shape)))

        def entry(*places: tuple[int, ...]) -> Any:
            pairs = zip(sum(self.keys, ()), sum(places, ()), strict=True)
            at = {k: place for k, place in pairs if isinstance(k, Index)}
            return np.ravel(here.value(self.second, at))[0]

        return np.array([[entry(a, b) for b in cells] for a in cells])

    def directions(self, H: Any, lengths: tuple[int, ...]) -> Iterator[Any]:
        """Those that stay in the domain, the simplest first."""
        lowest = np.linalg.eigh((H / max(abs(H).flat)).astype(float))[1][:, 0]
        simple = sorted(product((0, 1, -1), repeat=min(len(H), 4)), key=np.count_nonzero)
        for v in [*(np.pad(v, (0, len(H) - len(v))) for v in simple), np.round(100 * lowest)]:
            v = np.array([Fraction(int(k)) for k in v]).reshape(lengths)
            if self.x.domain not in (Domain.SYMMETRIC, Domain.DEFINITE) or (v == v.T).all():
                yield v

    def compare(self, point: Point, here: Evaluator) -> Counterexample | None:
        lengths = here.lengths(self.x.shape)
        if np.prod(lengths) > MOST_ENTRIES:
            return None
        try:
            H = self.hessian(here)
            for v in self.directions(H, lengths) if H.any() else ():
                flat = v.ravel().astype(int)
                if (first := flat @ H @ flat) < -(mp.mpf(10) ** (-0.2 * mp.dps)):
                    with mp.workdps(4 * mp.dps):  # What rounding made does not survive this.
                        second = flat @ self.hessian(point.evaluator()) @ flat
                    return self.found(point, v, second) if abs(second / first - 1) < 1e-3 else None
        except Undefined:
            pass
        return None

    def found(self, point: Point, v: Any, curvature: Any) -> Counterexample:
        along = replace(self.x, name="direction")
        point = Point(point.sizes, {**point.values, along: v})
        wording = Wording(
            values="the second derivative in that direction is {}, which is below {}."
        )
        return counterexample(point, {}, sides=(curvature, mp.zero), wording=wording)
