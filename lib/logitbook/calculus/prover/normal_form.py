"""Splits exponentials, logarithms and roots into canonical pieces.

After this, exp(a + b) is exp(a)·exp(b) and ln(ab) is ln|a| + ln|b|, so that most identities among
these functions become identities of polynomials. Each rule holds wherever its input is defined.
"""

from collections import defaultdict
from functools import lru_cache

import sympy as sp

from .atoms import Cos, Exp, Log, Magnitude, Phi, Sign, Sin, Smooth, Unsupported
from .ratios import ratio
from .signs import signs
from .sums import Total, dim_of, fresh, total


@lru_cache(maxsize=2**14)
def normal(e: sp.Expr) -> sp.Expr:
    if isinstance(e, Total):
        return e.changed(normal)
    if e is sp.E:
        return Exp(1)
    if not e.args:
        return e
    inner = [normal(part) for part in e.args]
    if isinstance(e, sp.exp | Exp):
        return exponential(inner[0])
    if isinstance(e, sp.log | Log):
        return logarithm(inner[0])
    if isinstance(e, sp.Abs | Magnitude):
        return power_of_magnitude(inner[0], sp.S.One)
    if isinstance(e, sp.sign):  # Only from the derivative of |x|, which needs x ≠ 0.
        return inner[0] / power_of_magnitude(inner[0], sp.S.One)
    if isinstance(e, Sign):
        return sign_of_product(inner[0])
    if isinstance(e, Sin | Cos):
        return of_angles(sp.sin if isinstance(e, Sin) else sp.cos, inner[0])
    if isinstance(e, Phi):
        return distribution(expanded(inner[0]))
    if isinstance(e, Smooth):
        return e.func(*map(expanded, inner))
    if e.is_Pow and not e.exp.is_Integer:
        base, exponent = inner
        if exponent.is_Rational:
            return power_of_magnitude(base, exponent)
        return exponential(exponent * logarithm(base))
    return e.func(*inner)


def tidied(e: sp.Expr) -> sp.Expr:
    """`e` with like sums added and their terms in lowest form. A raw derivative is much longer."""
    groups: dict[tuple[str, ...], list[tuple[sp.Expr, sp.Expr]]] = defaultdict(list)
    for term in sp.Add.make_args(e):
        sums = [factor for factor in sp.Mul.make_args(term) if isinstance(factor, Total)]
        one = sums[0] if len(sums) == 1 else sp.S.One
        groups[tuple(map(dim_of, one.args[1:]))].append((term / one, one))

    result = sp.S.Zero
    for dims, terms in groups.items():
        common = list(map(fresh, dims))
        body = sp.Add(*(c * (one.term(*common) if dims else 1) for c, one in terms))
        if len(terms) > 1 and len(dims) <= 1:
            body = sp.Mul(*(base**power for base, power in ratio(normal(body)).factors()))
        result += total(body, *common)
    return result


def expanded(e: sp.Expr) -> sp.Expr:
    return sp.Add(*ratio(e).terms())


def distribution(x: sp.Expr) -> sp.Expr:
    if x == 0:
        return sp.S.Half
    return 1 - Phi(-x) if x.could_extract_minus_sign() else Phi(x)


def sign_of_product(e: sp.Expr) -> sp.Expr:
    def sign(base: sp.Expr) -> sp.Expr:
        return sp.Integer(*known) if len(known := signs(base)) == 1 else Sign(base)

    return sp.Mul(*(sign(base) ** abs(power) for base, power in ratio(e).factors()))


def of_angles(function: sp.FunctionClass, angle: sp.Expr) -> sp.Expr:
    """The sine or cosine of a sum, by the addition formulas."""
    masks: dict[sp.Expr, sp.Expr] = {}
    masked = sp.S.Zero
    for term in ratio(angle).terms():
        multiple, unit = term.as_coeff_Mul()
        if unit == sp.pi and multiple.q <= 2:
            masked += term
        else:
            whole = multiple.p if abs(multiple.p) <= 8 else sp.sign(multiple)
            masked += whole * masks.setdefault(term / whole, sp.Dummy())
    opened = sp.expand_trig(function(masked)).replace(sp.sin, Sin).replace(sp.cos, Cos)
    return opened.xreplace({mask: unit for unit, mask in masks.items()})


def exponential(e: sp.Expr) -> sp.Expr:
    result = sp.S.One
    for term in ratio(e).terms():
        multiple, unit = term.as_coeff_Mul()
        if isinstance(unit, Log):
            result *= power_of_magnitude(unit.args[0], multiple)
        else:
            result *= Exp(unit) ** multiple
    return result


def _factors(e: sp.Expr) -> list[tuple[sp.Expr, sp.Rational]]:
    """Bases and powers whose product is |e|, up to the sign of each base."""
    (number, _), *factors = ratio(e).factors()
    found = [(sp.Integer(prime), sp.Integer(k)) for prime, k in sp.factorrat(abs(number)).items()]
    for factor, power in factors:
        base, root = factor.as_base_exp()
        found.append((base.args[0] if isinstance(base, Magnitude) else base, root * power))
    return found


def logarithm(e: sp.Expr) -> sp.Expr:
    """ln|e|."""
    if not ratio(e).top:
        raise Unsupported("the logarithm of zero")
    return sp.Add(*(k * (b.args[0] if isinstance(b, Exp) else Log(b)) for b, k in _factors(e)))


def power_of_magnitude(e: sp.Expr, exponent: sp.Rational) -> sp.Expr:
    """|e| to a rational power."""

    def magnitude(base: sp.Expr) -> sp.Expr:
        if -1 not in signs(base):
            return base
        return -base if 1 not in signs(base) else Magnitude(base)

    if not ratio(e).top:
        return sp.S.Zero**exponent
    return sp.Mul(*(magnitude(base) ** (power * exponent) for base, power in _factors(e)))
