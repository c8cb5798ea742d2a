"""The signs that an expression can take. Any sign that is left out is impossible."""

from functools import lru_cache, reduce

import sympy as sp

from logitbook.calculus.formula import Domain

from .atoms import Exp, Log, Magnitude, Odds, Phi, Sign, domain_of
from .ratios import ratio
from .sums import Kronecker, Total

Signs = frozenset[int]
ANY = frozenset({-1, 0, 1})
POSITIVE = frozenset({1})
NONNEGATIVE = frozenset({0, 1})
NONZERO = frozenset({-1, 1})

OF_DOMAIN: dict[Domain | None, Signs] = {
    Domain.POSITIVE: POSITIVE,
    Domain.UNIT: POSITIVE,
    Domain.NONZERO: NONZERO,
    Domain.SIGN: NONZERO,
    Domain.COUNT: NONNEGATIVE,
}


def times(a: Signs, b: Signs) -> Signs:
    return frozenset(i * j for i in a for j in b)


def plus(a: Signs, b: Signs) -> Signs:
    return ANY if -1 in times(a, b) else frozenset(i or j for i in a for j in b)


@lru_cache(maxsize=2**14)
def evident_signs(e: sp.Expr) -> Signs:
    """By the rules of signs alone, wherever `e` is defined."""
    if e.is_Rational:
        return frozenset({int(sp.sign(e))})
    if e.is_Add or e.is_Mul:
        return reduce(plus if e.is_Add else times, map(evident_signs, e.args))
    if e.is_Pow:
        base = evident_signs(e.base)
        odd = e.exp.is_Integer and e.exp % 2
        return (base if odd else frozenset(map(abs, base))) - ({0} if e.exp.is_negative else set())
    if isinstance(e, Total):
        return plus(term := signs(e.args[0]), term)
    if isinstance(e, Magnitude | sp.Abs):
        return frozenset(map(abs, signs(e.args[0])))
    if isinstance(e, Sign):
        return signs(e.args[0])
    if isinstance(e, Log | sp.log):
        return signs(e.args[0] ** 2 - 1)
    if isinstance(e, Kronecker):
        return NONNEGATIVE
    if isinstance(e, Exp | sp.exp | Phi | Odds) or (e.is_Atom and e.is_positive):
        return POSITIVE
    if domain_of(e) == Domain.DEFINITE and len(set(e.args)) < 2:
        return POSITIVE
    return getattr(e, "signs", None) or OF_DOMAIN.get(domain_of(e), ANY)


@lru_cache(maxsize=2**14)
def signs(e: sp.Expr) -> Signs:
    """As `evident_signs`, and again after factorising, which shows for one that 1 − p > 0."""
    evident = evident_signs(e)
    if len(evident) == 1:
        return evident
    generators = ratio(e).generators
    between = [a for a in generators if isinstance(a, Phi) or domain_of(a) == Domain.UNIT]
    exponentials = (a for a in generators if isinstance(a, Exp))
    above_one = [a for a in exponentials if evident_signs(a.args[0]) == POSITIVE]
    spread = {a: Odds(a) / (1 + Odds(a)) for a in between}
    spread |= {a: 1 + 1 / Odds(1 / a) for a in above_one}
    factors = ratio(e.xreplace(spread)).factors()
    return evident & reduce(times, (_of_factor(base, power) for base, power in factors))


def _of_factor(base: sp.Expr, power: int) -> Signs:
    """A polynomial may show its sign once a square is completed, as 1 + z² − 2yz + y² does."""
    evident = evident_signs(base**power)
    if len(evident) == 1 or not base.is_Add:
        return evident
    found = ratio(base)
    for g in found.top.ring.gens:
        if found.top.degree(g) == 2 and found.bottom.is_one:
            c, b, a = (found.top.coeff_wrt(g, k) for k in range(3))
            if a.is_ground:
                rest = found.expression(c - (b * b).quo_ground(4 * a.LC))
                whole = plus(frozenset({0, 1 if a.LC > 0 else -1}), signs(rest))
                return evident & (whole if power % 2 else frozenset(map(abs, whole)))
    return evident
