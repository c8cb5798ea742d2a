"""Reads a SymPy expression as one exact ratio of polynomials in whatever else it contains."""

import math
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import mul
from typing import Any

import sympy as sp
from sympy.polys.fields import field
from sympy.polys.rings import PolyElement

from .atoms import Unsupported

MOST_WORK = 200_000
"""Bounds the terms that meet in one gcd. A false claim can swell without end; true ones cancel."""


@dataclass(frozen=True)
class Ratio:
    top: PolyElement
    bottom: PolyElement
    generators: tuple[sp.Expr, ...]

    def expression(self, polynomial: PolyElement) -> sp.Expr:
        return polynomial.as_expr(*self.generators)

    def factors(self) -> list[tuple[sp.Expr, int]]:
        """Irreducible factors with their powers, after a rational number with power 1."""
        (a, above), (b, below) = self.top.factor_list(), self.bottom.factor_list()
        return [
            (sp.QQ.to_sympy(a / b), 1),
            *((self.expression(factor), power) for factor, power in above),
            *((self.expression(factor), -power) for factor, power in below),
        ]

    def terms(self) -> list[sp.Expr]:
        """Terms that add up to the ratio: its whole part, and the remainder over the bottom."""
        whole, rest = self.top.div(self.bottom)
        below = self.expression(self.bottom.monic())
        rest = rest.quo_ground(self.bottom.LC)
        found = [
            *sp.Add.make_args(self.expression(whole)),
            *(term / below for term in sp.Add.make_args(self.expression(rest))),
        ]
        return [term for term in found if term != 0]


def is_compound(e: sp.Expr) -> bool:
    return bool(e.is_Add or e.is_Mul or e.is_Rational or (e.is_Pow and e.exp.is_Rational))


@lru_cache(maxsize=64)
def _field(generators: int) -> Any:
    return field(sp.symbols(f"g:{generators}"), sp.QQ)[0]


def _roots(e: sp.Expr, orders: dict[sp.Expr, int], seen: set[sp.Expr]) -> None:
    """Note each base, with the deepest root that is taken of it."""
    if e in seen:
        return
    seen.add(e)
    if e in (sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I):
        raise Unsupported("a value that is not a real number")
    if not is_compound(e):
        orders.setdefault(e, 1)
    elif e.is_Pow and not e.exp.is_Integer:
        orders[e.base] = math.lcm(orders.get(e.base, 1), e.exp.q)
    for part in e.args if is_compound(e) else ():
        _roots(part, orders, seen)


@lru_cache(maxsize=2**12)
def ratio(e: sp.Expr) -> Ratio:
    """Generators are taken to be unrelated, so a zero found here is a true zero."""
    orders: dict[sp.Expr, int] = {}
    _roots(e, orders, set())
    bases = sorted(orders, key=sp.default_sort_key)
    K = _field(len(bases) + 1)  # One to spare: a field needs a generator.
    root = dict(zip(bases, K.gens, strict=False))
    done = {base: root[base] ** orders[base] for base in bases if not is_compound(base)}

    def read(part: sp.Expr) -> Any:
        if part not in done:
            done[part] = read_compound(part)
        return done[part]

    def read_compound(part: sp.Expr) -> Any:
        if part.is_Rational:
            return K(part.p) / part.q
        if part.is_Add:
            return _added([read(term) for term in part.args], K)
        if part.is_Mul:
            return reduce(mul, map(read, part.args))
        whole, rest = divmod(part.exp.p, part.exp.q)
        value = read(part.base) ** whole if whole else K.one
        return (
            value * root[part.base] ** (rest * orders[part.base] // part.exp.q) if rest else value
        )

    try:
        value = read(e)
    except ZeroDivisionError:
        raise Unsupported("a denominator that is always zero") from None
    generators = (*(base ** sp.Rational(1, orders[base]) for base in bases), sp.S.One)
    return Ratio(value.numer, value.denom, generators)


def _added(terms: list[Any], K: Any) -> Any:
    """Add terms with one denominator first, because each new denominator costs a gcd."""
    tops: dict[PolyElement, PolyElement] = {}
    for term in terms:
        tops[term.denom] = tops.get(term.denom, K.ring.zero) + term.numer
    result = K.zero
    for bottom, top in tops.items():
        if (len(result.numer) + len(top)) * len(result.denom) * len(bottom) > MOST_WORK:
            raise Unsupported("a sum of fractions this long")
        result += K.new(top, bottom)
    return result
