"""Finds a short way to write a derivative in the formula language, for the prover to confirm."""

from collections.abc import Iterator

import sympy as sp

from .primitives import (
    CORNER,
    WORDS,
    Density,
    Normal,
    Sigma,
    factored,
    one_fraction,
    opened,
    y,
    z,
)
from .stable import stable

sign = sp.Dummy("s", real=True)  # 2y − 1
NAMES = {function: word for word, function in WORDS.items()}


def readable(f: sp.Expr, order: int, binary: bool) -> list[str]:
    """Several forms of a derivative of f, the shortest first."""
    forms = [f.diff(z, order), opened(stable(f).diff(z, order))]
    if order == 2:  # Left as the product rule gives it, which the prover follows through roots.
        forms.append(f.diff(z).diff(z))
    if binary:
        signed = f.subs(y, (sign + 1) / 2).diff(z, order)
        forms.append(signed.replace(_is_power_of_sign, lambda e: sign ** (e.exp % 2)))
    tidy = (tidied for form in forms for tidied in _arrangements(_unreflected(form)))
    return sorted(dict.fromkeys(text(e) for e in tidy), key=_length)


def _length(written: str) -> int:
    return len(written.replace("sigma", "s").replace(" ", ""))


def _is_power_of_sign(e: sp.Expr) -> bool:
    return bool(e.is_Pow and e.base == sign and e.exp.is_Integer)


def _unreflected(e: sp.Expr) -> sp.Expr:
    """σ(−u) as 1 − σ(u), and so on, so that like terms can meet."""
    for function in (Sigma, Normal, Density):
        for part in e.atoms(function):
            if part.args[0].could_extract_minus_sign():
                mirror = function(-part.args[0])
                e = e.xreplace({part: mirror if function is Density else 1 - mirror})
    return e


def _arrangements(e: sp.Expr) -> Iterator[sp.Expr]:
    yield e
    yield factored(e)
    yield one_fraction(e)
    yield sp.Add(*map(factored, sp.Add.make_args(e)))


def text(e: sp.Expr) -> str:
    """Unlike SymPy's printer, this writes 1 − σ(z) and exp(z) − y, with no leading minus."""
    if e.is_Add:
        terms = list(map(text, e.as_ordered_terms()))
        first = min(terms, key=lambda term: term.startswith("-"))
        terms.remove(first)
        return first + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in terms)
    if e.is_Mul or (e.is_Pow and e.exp.is_Rational):
        return _product(e)
    if e.is_Pow:
        return f"({text(e.base)})**({text(e.exp)})"
    if isinstance(e, sp.Function):
        if e.func not in NAMES:
            raise ValueError(CORNER)
        return f"{NAMES[e.func]}({text(e.args[0])})"
    return {sign: "(2*y - 1)", sp.E: "exp(1)"}.get(e, str(e))


def _product(e: sp.Expr) -> str:
    number, rest = e.as_coeff_Mul()
    factors = [
        list(f.args) if f.is_Pow and f.exp.is_Rational else [f, sp.S.One]
        for f in sp.Mul.make_args(rest)
    ]
    sums = [f for f in factors if f[0].is_Add and f[1].is_Integer]
    for factor in sums:
        if (1 + factor[0]).is_Atom or isinstance(1 + factor[0], sp.Function):
            factor[0], number = -factor[0], number * (-1) ** factor[1]
    for factor in sorted(sums, key=lambda f: -sp.count_ops(f[0])):
        base, power = factor
        mixed = any(term.could_extract_minus_sign() for term in base.args)
        if number < 0 and power % 2 and mixed and not isinstance(1 - base, sp.Function | sp.Symbol):
            factor[0], number = -base, -number
    factors.sort(key=lambda f: (f[0] != sign, f[0].has(z), f[0].is_Add, sp.count_ops(f[0])))
    top = [str(abs(number.p))] * (abs(number.p) != 1) + [_power(b, k) for b, k in factors if k > 0]
    bottom = [str(number.q)] * (number.q != 1) + [_power(b, -k) for b, k in factors if k < 0]
    quotient = "*".join(top or ["1"])
    if bottom:
        quotient += f"/({'*'.join(bottom)})" if bottom[1:] else f"/{bottom[0]}"
    return "-" + quotient if number < 0 else quotient


def _power(base: sp.Expr, power: sp.Rational) -> str:
    if power == sp.S.Half:
        return f"sqrt({text(base)})"
    bare = base.is_Symbol or isinstance(base, sp.Function)
    written = text(base) if bare else f"({text(base)})"
    exponent = str(power) if power.is_Integer else f"({power})"
    return written if power == 1 else f"{written}**{exponent}"
