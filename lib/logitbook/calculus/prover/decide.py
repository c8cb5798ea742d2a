"""Decides, for all sizes at once, that an expression is zero or has a sign.

True is a proof. False only says that none was found.
"""

from collections.abc import Iterator
from itertools import permutations

import sympy as sp
from sympy.core.function import AppliedUndef

from logitbook.calculus.formula import Domain

from .atoms import Magnitude, Sign, Sin, domain_of
from .normal_form import normal
from .ratios import Ratio, ratio
from .signs import Signs, evident_signs, signs
from .sums import (
    Kronecker,
    Total,
    dim_of,
    free,
    fresh,
    size,
    substitute,
    total,
)

MOST_ROUNDS = 4
"""How many times sums may be opened. Each round opens every sum over one dimension."""
MOST_INDICES = 4
"""Symmetrising over k indices makes k! copies."""
TWO_VALUES = {Domain.BINARY: (0, 1), Domain.SIGN: (-1, 1)}


def cases(e: sp.Expr, binary: bool, apart: frozenset[sp.Expr] = frozenset()) -> Iterator[sp.Expr]:
    """`e` for each way that its free indices can coincide and, if `binary`, its labels can fall."""
    if deltas := sorted(e.atoms(Kronecker), key=str):
        delta = deltas[0]
        if delta not in apart:
            same = {delta.args[0]: delta.args[1]}
            still_apart = frozenset(other.xreplace(same) for other in apart)
            yield from cases(substitute(e, same), binary, still_apart)
        yield from cases(substitute(e, {delta: sp.S.Zero}), binary, apart | {delta})
        return
    labels = [a for a in e.atoms(AppliedUndef) if binary and domain_of(a) in TWO_VALUES]
    if loose := sorted((label for label in labels if free(label) <= free(e)), key=str):
        for value in TWO_VALUES[loose[0].variable.domain]:
            yield from cases(substitute(e, {loose[0]: sp.Integer(value)}), binary)
    else:
        yield e


def numerator(e: sp.Expr) -> Ratio:
    """A ratio whose top is zero only if `e` is, with squares of roots and of |x| undone."""
    found = ratio(normal(e))
    for _ in range(3):
        if not any(g.is_Pow or isinstance(g, Magnitude | Sign | Sin) for g in found.generators):
            break
        found = ratio(found.expression(found.top))
    return found


def summands(polynomial: sp.Expr) -> Iterator[sp.Expr]:
    """For each dimension that the polynomial sums over, a term whose whole sum is the polynomial.

    A product of sums is one multiple sum, and a constant c is the sum of c/N. The term is made
    symmetric in the new indices, because their names are arbitrary.
    """
    monomials = [sp.Mul.make_args(term) for term in sp.Add.make_args(polynomial)]
    powers = [[factor.as_base_exp() for factor in factors] for factors in monomials]
    sums = {base for factors in powers for base, _ in factors if isinstance(base, Total)}
    dims = sorted({dim_of(k) for one in sums for k in one.args[1:]}, reverse=True)
    # With a square matrix, one dimension serves for the samples and for the weights. If opening
    # both fails, the index that stands inside a function is opened alone.
    nested = [dim for dim in dims if any(_is_partly_linear(one, dim) for one in sums)]
    for dim, every in [*((dim, True) for dim in dims), *((dim, False) for dim in nested)]:
        opened = [_open(factors, dim, every) for factors in powers]
        most = max(len(indices) for _, indices in opened)
        if 0 < most <= MOST_INDICES:
            common = [fresh(dim) for _ in range(most)]
            yield sp.Add(
                *(
                    substitute(term, dict(zip(indices, order, strict=False)))
                    / size(dim) ** (most - len(indices))
                    for term, indices in opened
                    for order in permutations(common)
                )
            ) / sp.factorial(most)


def _inside_functions(term: sp.Expr) -> frozenset[sp.Expr]:
    bases = (factor.as_base_exp()[0] for factor in sp.Mul.make_args(term))
    return frozenset().union(*(free(base) for base in bases if not isinstance(base, AppliedUndef)))


def _is_partly_linear(one: Total, dim: str) -> bool:
    inside = _inside_functions(one.args[0])
    return len({k in inside for k in one.args[1:] if dim_of(k) == dim}) == 2


def _open(
    factors: list[tuple[sp.Expr, sp.Expr]], dim: str, every: bool
) -> tuple[sp.Expr, list[sp.Symbol]]:
    term, indices = sp.S.One, []
    for base, power in factors:
        if not (isinstance(base, Total) and power.is_Integer and power > 0):
            term *= base**power
            continue
        for _ in range(int(power)):
            inner, bound = base.opened()
            own = [k for k in bound if dim_of(k) == dim]
            chosen = [k for k in own if every or not own[1:] or k in _inside_functions(inner)]
            term *= total(inner, *(k for k in bound if k not in chosen))
            indices += chosen
    return term, indices


def is_zero(e: sp.Expr, binary: bool, rounds: int = MOST_ROUNDS) -> bool:
    """With `binary`, the proof may use that a label has only two values."""

    def vanishes(case: sp.Expr) -> bool:
        found = numerator(case)
        if not found.top:
            return True
        if vanishes_either_way(normal(case)):
            return True
        terms = summands(found.expression(found.top)) if rounds else ()
        return any(is_zero(term, binary, rounds - 1) for term in terms)

    return e == 0 or all(map(vanishes, cases(e, binary)))


def vanishes_either_way(e: sp.Expr, depth: int = 3) -> bool:
    """Whichever way each |x| outside the sums falls, as in max(z, 0) + ln(1 + exp(−|z|))."""
    loose = [a.args[0] for a in e.atoms(Magnitude, Sign) if free(a) <= free(e)]
    if not loose or not depth:
        return False
    x = min(loose, key=sp.default_sort_key)
    x = min((a for a in loose if x.has(Magnitude(a), Sign(a))), key=sp.count_ops, default=x)

    def vanishes(sign: int) -> bool:
        way = substitute(e, {Magnitude(x): sign * x, Sign(x): sp.Integer(sign)})
        top = (found := numerator(way)).expression(found.top)
        if top == 0 or (not sign and ratio(top / x).bottom.is_ground):  # At 0, x itself is zero.
            return True
        return vanishes_either_way(normal(way), depth - 1)

    return all(map(vanishes, (1, -1, 0) if e.has(Sign(x)) else (1, -1)))


def has_sign(e: sp.Expr, allowed: Signs, binary: bool, rounds: int = 2) -> bool:
    def holds(case: sp.Expr) -> bool:
        case = normal(case)
        if signs(case) <= allowed:
            return True
        # A sum of terms of one sign has that sign.
        terms = summands(sp.Add(*ratio(case).terms())) if rounds else ()
        return any(has_sign(term, allowed - {-1}, binary, rounds - 1) for term in terms)

    return evident_signs(e) <= allowed or all(map(holds, cases(e, binary)))
