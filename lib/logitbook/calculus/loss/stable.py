"""Rewrites a formula into an equal one that floating point can evaluate far into the tails."""

from collections.abc import Callable
from functools import reduce

import sympy as sp

from .primitives import (
    Density,
    Expm1,
    LogNormal,
    LogSigma,
    LogTail,
    Mills,
    Normal,
    Sigma,
    z,
)

REFLECTIONS: dict[type, Callable[[sp.Expr], sp.Expr]] = {
    Sigma: lambda u: 1 - Sigma(-u),
    Normal: lambda u: 1 - Normal(-u),
    LogSigma: lambda u: u + LogSigma(-u),
}


def derivatives(f: sp.Expr) -> tuple[sp.Expr, sp.Expr, sp.Expr]:
    """f, f′ and f″. Rewriting comes before each derivative, so that no bad quotient is formed."""
    value = stable(f)
    slope = stable(value.diff(z))
    return value, slope, stable(slope.diff(z))


def stable(e: sp.Expr) -> sp.Expr:
    if not e.args:
        return e
    e = e.func(*map(stable, e.args))
    if e.is_Add:
        return _sum(e)
    if e.is_Mul:
        return _product(e)
    if isinstance(e, sp.log):
        return _logarithm(_as_product(e.args[0]))
    if e.is_Pow and e.exp.is_negative:
        return _as_product(e.base) ** e.exp
    if isinstance(e, sp.tanh):
        return Sigma(2 * e.args[0]) - Sigma(-2 * e.args[0])
    return e


def _sum(e: sp.Expr) -> sp.Expr:
    # A reflection that makes terms vanish has done their subtraction exactly: 1 − σ(u) is σ(−u).
    for term in e.args:
        multiple, part = term.as_coeff_Mul()
        if part.func in REFLECTIONS:
            shorter = e - term + multiple * REFLECTIONS[part.func](part.args[0])
            if len(sp.Add.make_args(shorter)) < len(e.args):
                return _sum(shorter) if shorter.is_Add else shorter
    if len(e.args) == 2:
        (a, u), (b, v) = sorted(map(_exponential, e.args), key=lambda pair: pair[1] != 0)
        if a.is_number and b.is_number and u != v:
            if (b / a).is_positive:
                return a * sp.exp(u) / Sigma(u - v - sp.log(b / a))
            if a == -b:
                return b * sp.exp(u) * Expm1(v - u)
    return e


def _as_product(e: sp.Expr) -> sp.Expr:
    """A longer sum of positive terms that can overflow, by s + t = s/σ(ln s − ln t)."""
    growing = [term for term in sp.Add.make_args(e) if _exponential(term)[1].has(z)]
    terms = [term for term in (e - sp.Add(*growing), *growing) if term != 0]
    if not all(term.is_positive for term in terms):
        return e
    return reduce(lambda s, t: s / Sigma(_logarithm(s) - _logarithm(t)), terms)


def _exponential(term: sp.Expr) -> tuple[sp.Expr, sp.Expr]:
    """a and u for which the term is a·exp(u)."""
    factors = sp.Mul.make_args(term)
    rest = sp.Mul(*(f for f in factors if not isinstance(f, sp.exp)))
    return rest, sp.Add(*(f.args[0] for f in factors if isinstance(f, sp.exp)))


def _product(e: sp.Expr) -> sp.Expr:
    """Joins factors of which one would overflow while another underflows."""
    rest, exponent = _exponential(e)
    for base, power in rest.as_powers_dict().items():
        if isinstance(base, Sigma) and power.is_Integer:
            u = base.args[0]
            for _ in range(abs(power)):  # σ(u) = exp(u)·σ(−u)
                k = sp.sign(power)
                if _size(exponent + k * u) < _size(exponent):
                    rest, exponent = rest * (Sigma(-u) / base) ** k, exponent + k * u
        if isinstance(base, Normal) and power.is_negative:
            for density in (Density(base.args[0]), Density(-base.args[0])):
                if rest.as_powers_dict().get(density, 0) == -power:
                    rest *= (Mills(base.args[0]) * base / density) ** -power
    return rest * sp.exp(exponent)


def _size(e: sp.Expr) -> sp.Expr:
    return sum(abs(c) for c in sp.expand(e).as_coefficients_dict().values())


def _logarithm(e: sp.Expr) -> sp.Expr:
    """ln e, with the logarithm of each positive factor taken before it can overflow."""
    total, rest = sp.S.Zero, sp.S.One
    for factor in sp.Mul.make_args(e):
        base, power = factor.as_base_exp()
        if isinstance(factor, sp.exp):
            total += power
        elif isinstance(base, Sigma | Normal):
            total += power * (LogSigma if isinstance(base, Sigma) else LogNormal)(base.args[0])
        elif isinstance(base, sp.cosh):
            total += power * (base.args[0] - LogSigma(2 * base.args[0]) - sp.log(2))
        elif isinstance(base, Expm1) and power.is_Integer and sp.sign(u := base.args[0]) in (1, -1):
            total += power * (LogTail(_logarithm(u * sp.sign(u))) + (u if u.is_positive else 0))
            rest *= sp.sign(u) ** power
        elif isinstance(base, Density):
            total -= power * (base.args[0] ** 2 + sp.log(2 * sp.pi)) / 2
        else:
            rest *= factor
    total += sp.log(rest)
    return _sum(total) if total.is_Add else total
