"""School algebra on entries: finds the shortest way to write a product, and orders its parts."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import sympy as sp

from logitbook.calculus.formula import Domain, Index, Variable

from .terms import Cell, cells, keys_of

MOST_TERMS = 200
"""Of a polynomial, multiplied out. SymPy is not asked to factorise a longer one."""
Powers = list[tuple[sp.Expr, int]]


def _is_negative(addend: sp.Expr) -> bool:
    return bool(addend.as_coeff_Mul()[0] < 0)


def addends(body: sp.Expr) -> list[sp.Expr]:
    """In the order in which a person writes them: 1 − s, Ax − b, AᵀA + λI."""

    def place(addend: sp.Expr) -> tuple[object, ...]:
        negative, found = _is_negative(addend), cells(addend)
        leads = addend.is_Number and not negative
        is_diagonal = any(c.is_delta for c in found)
        is_letter = all(isinstance(c.array, Variable) for c in found)
        order = [(c.array.__class__.__name__ != "MatMul", c.name) for c in found]
        return negative, not leads, -len(keys_of(addend)), is_diagonal, is_letter, order

    return sorted(sp.Add.make_args(body), key=place)


def split(body: sp.Expr) -> tuple[sp.Rational, Powers]:
    """A number and powers. Each bracket is turned so that the fewest minus signs are left."""
    number, rest = body.as_coeff_Mul()
    powers: Powers = []
    for factor in sp.Mul.make_args(rest):
        base, k = factor.as_base_exp()
        if base.is_Add:
            sizes = {abs(addend.as_coeff_Mul()[0]) for addend in base.args}
            common = sizes.pop() if len(sizes) == 1 else sp.S.One
            if all(map(_is_negative, base.args)) or _is_one_minus(-base):
                common = -common
            base, number = base / common, number * common**k
        if base != 1:
            powers.append((base, int(k)))
    for place, (base, k) in enumerate(powers):
        mixed = base.is_Add and any(map(_is_negative, base.args))
        if number < 0 and k % 2 and mixed and not _is_one_minus(base):
            powers[place], number = (-base, k), -number
    return number, sorted(powers, key=lambda pair: _place(pair[0]))


def _is_one_minus(base: sp.Expr) -> bool:
    number, rest = base.as_coeff_Add()
    return bool(number == 1 and all(map(_is_negative, sp.Add.make_args(rest))))


def _place(base: sp.Expr) -> tuple[object, ...]:
    found = cells(base)
    last = any(c.is_differential for c in found), isinstance(base, Cell) and base.is_delta
    return *last, bool(keys_of(base)), base.is_Add and _is_one_minus(base), _cost(base), str(base)


def _cost(body: sp.Expr) -> int:
    """About its length when it is written with matrices."""
    if isinstance(body, Cell):
        return min(len(body.name.rpartition("[")[0]), 30) + 2
    if body.is_Number:
        return 0 if body == -1 else 2
    cost = sum(map(_cost, body.args))
    return cost + (2 * len(body.args) if body.is_Add else 0)


def _broadcasts(body: sp.Expr) -> int:
    """How often a vector is added to a matrix, which a textbook cannot write."""
    sums = (total for total in body.atoms(sp.Add) if len(keys_of(total)) > 1)
    return sum(len(keys_of(addend)) == 1 for total in sums for addend in total.args)


def _terms(body: sp.Expr) -> int:
    """A bound on how many there are, above or below the line, once all is multiplied out."""
    if body.is_Pow:
        return int(min(_terms(body.base), MOST_TERMS) ** min(abs(int(body.exp)), 9))
    counts = list(map(_terms, body.args))
    has_fraction = any(power.exp < 0 for power in body.atoms(sp.Pow))
    return sum(counts) if body.is_Add and not has_fraction else int(sp.prod(counts)) + body.is_Add


def _spellings(body: sp.Expr) -> Iterator[sp.Expr]:
    yield body
    yield sp.factor_terms(body, clear=False)
    if _terms(body) <= MOST_TERMS:
        yield (factored := _squares_of_signs(sp.factor(body)))
        yield sp.expand(factored, denom=False, deep=False)
        yield _squares_of_signs(sp.expand(body))


def _squares_of_signs(body: sp.Expr) -> sp.Expr:
    def is_sign(base: sp.Expr) -> bool:
        return isinstance(base, Cell) and getattr(base.array, "domain", None) == Domain.SIGN

    return body.replace(lambda e: e.is_Pow and is_sign(e.base), lambda e: e.base ** (e.exp % 2))


@lru_cache(maxsize=4096)
def _shortest(body: sp.Expr) -> sp.Expr:
    ways = _spellings(body) if body.has(sp.Add) else [body]
    return min((way for way in ways if _broadcasts(way) <= _broadcasts(body)), key=_cost)


def simplified(body: sp.Expr) -> sp.Expr:
    """Factors with the same indices are worked on together."""
    groups: dict[frozenset[Index], sp.Expr] = defaultdict(lambda: sp.S.One)
    number, rest = _squares_of_signs(body).as_coeff_Mul()
    for factor in sp.Mul.make_args(rest):
        groups[keys_of(factor)] *= factor
    return sp.Mul(number, *map(_shortest, groups.values()))
