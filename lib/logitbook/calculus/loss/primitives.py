"""The functions that a loss is made of, for SymPy. Each derivative is free of cancellation."""

from collections.abc import Callable
from operator import add, mul, sub, truediv

import sympy as sp

from logitbook.calculus.formula import (
    Applied,
    Binary,
    Call,
    Constant,
    Expr,
    Named,
    Negative,
    Pi,
    Variable,
    rational,
    substituted,
)

z, y = sp.symbols("z y", real=True)


class Positive(sp.Function):
    is_positive = True
    is_number = False


class Real(sp.Function):
    is_real = True
    is_number = False


class Sigma(Positive):
    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return self * Sigma(-self.args[0])


class Density(Positive):
    """φ(u)."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return -self.args[0] * self


class Normal(Positive):
    """Φ(u)."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return Density(self.args[0])


class Mills(Positive):
    """φ(u)/Φ(u), which is about −u far to the left, where both parts underflow."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return -self * Gap(self.args[0])


class Gap(Positive):
    """u + φ(u)/Φ(u). It is positive because uΦ(u) + φ(u) is the integral of Φ up to u."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return 1 - Mills(self.args[0]) * self


class LogSigma(Real):
    is_negative = True

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return Sigma(-self.args[0])


class LogNormal(Real):
    is_negative = True

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return Mills(self.args[0])


class Expm1(Real):
    """exp(u) − 1."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return sp.exp(self.args[0])


class LogTail(Real):
    """ln(1 − exp(−u)) for u = exp(v). It is about v far to the left, where u underflows."""

    is_negative = True

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return TailSlope(self.args[0])


class TailSlope(Positive):
    """u/(exp(u) − 1) for u = exp(v)."""

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return -TailBend(self.args[0])


class TailBend(Positive):
    """s·(s + u − 1) for that slope s. It is positive because s + u = u/(1 − exp(−u)) > 1."""


def _tail_slope(v: sp.Expr) -> sp.Expr:
    return sp.exp(v) / (sp.exp(sp.exp(v)) - 1)


CORNER = (
    "This loss has a corner or a jump, as abs and maximum do, and Newton's method needs two "
    "derivatives everywhere. A smooth stand-in for abs(a) is sqrt(1 + a**2)."
)
OPERATORS: dict[str, Callable[..., sp.Expr]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
    "**": pow,
}
WORDS = {
    "exp": sp.exp,
    "ln": sp.log,
    "sigma": Sigma,
    "Phi": Normal,
    "phi": Density,
    "sqrt": sp.sqrt,
    "cosh": sp.cosh,
    "sinh": sp.sinh,
    "tanh": sp.tanh,
    "sin": sp.sin,
    "cos": sp.cos,
}
MEANINGS = {
    Mills: lambda u: Density(u) / Normal(u),
    Gap: lambda u: u + Density(u) / Normal(u),
    LogSigma: lambda u: sp.log(Sigma(u)),
    LogNormal: lambda u: sp.log(Normal(u)),
    Expm1: lambda u: sp.exp(u) - 1,
    LogTail: lambda v: sp.log(1 - sp.exp(-sp.exp(v))),
    TailSlope: _tail_slope,
    TailBend: lambda v: _tail_slope(v) * (_tail_slope(v) + sp.exp(v) - 1),
}
ELEMENTARY = {
    Sigma: lambda u: 1 / (1 + sp.exp(-u)),
    Normal: lambda u: sp.erfc(-u / sp.sqrt(2)) / 2,
    Density: lambda u: sp.exp(-(u**2) / 2) / sp.sqrt(2 * sp.pi),
}


def symbolic(e: Expr) -> sp.Expr:
    match e:
        case Constant(value):
            return sp.Rational(value.numerator, value.denominator)
        case Variable():
            return {"z": z, "y": y}[e.name]
        case Negative(operand):
            return -symbolic(operand)
        case Binary("**", base, Named() as exponent):  # By name, f′ would divide by the base.
            return symbolic(base) ** sp.Rational(rational(exponent))
        case Binary(op, left, right):
            return OPERATORS[op](symbolic(left), symbolic(right))
        case Named(name, definition=value):
            return sp.Symbol(name, real=True, positive=(rational(value) or 0) > 0)
        case Pi():
            return sp.pi
        case Applied(meaning=meaning):
            return symbolic(meaning)
        case Call(function, arguments) if not function.order:
            if function.name in WORDS:
                return WORDS[function.name](*map(symbolic, arguments))
            if function.body is None:
                raise ValueError(CORNER)
            given = dict(zip(function.parameters, arguments, strict=True))
            return symbolic(substituted(function.body, given))
    raise ValueError("A loss is built from z, y, numbers, + - * / ** and functions such as exp.")


def opened(e: sp.Expr) -> sp.Expr:
    """`e` in the functions that a reader knows."""
    for function, meaning in MEANINGS.items():
        e = e.replace(function, meaning)
    return e


def elementary(e: sp.Expr) -> sp.Expr:
    """`e` in SymPy's own functions, which it can evaluate to any precision."""
    e = opened(e)
    for function, meaning in ELEMENTARY.items():
        e = e.replace(function, meaning)
    return e


def factored(e: sp.Expr) -> sp.Expr:
    """`e` as a product, with the inside of each function and root left as it is."""
    whole = e.atoms(sp.Function) | {p for p in e.atoms(sp.Pow) if not p.exp.is_Integer}
    masks = {part: sp.Dummy() for part in sorted(whole, key=sp.default_sort_key)}
    return sp.factor(e.xreplace(masks)).xreplace({mask: part for part, mask in masks.items()})


def one_fraction(e: sp.Expr) -> sp.Expr:
    """`e` over a common denominator, which stays as written so that its sign can still be seen."""
    top, bottom = sp.fraction(sp.together(e))
    return factored(top) / bottom
