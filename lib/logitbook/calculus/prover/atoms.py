"""The functions that SymPy is given, beyond its own."""

from functools import lru_cache
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from logitbook.calculus.formula import Domain, Function, Variable


class Unsupported(Exception):
    """The prover has no method for this. The claim may well be true."""


def _in_order(cls: Any, i: sp.Expr, j: sp.Expr) -> sp.Expr | None:
    return cls(j, i) if j.sort_key() < i.sort_key() else None


SYMMETRIC = {"eval": classmethod(_in_order)}
"""Makes a function's entries (i, j) and (j, i) one object."""


def entry_of(variable: Variable, *indices: sp.Expr) -> sp.Expr:
    symmetric = variable.domain in (Domain.SYMMETRIC, Domain.DEFINITE) and indices
    extra = SYMMETRIC if symmetric else {}
    return sp.Function(variable.name, real=True, variable=variable, **extra)(*indices)


def domain_of(e: sp.Expr) -> Domain | None:
    return e.variable.domain if isinstance(e, AppliedUndef) and hasattr(e, "variable") else None


class Smooth(sp.Function):
    """Smooth(order, *arguments): a derivative of a function about which nothing is known."""

    is_real = True
    is_number = False
    function: Function

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        if argindex != 2:
            raise Unsupported(f"a derivative of {self.function.name} in a later argument")
        return self.func(self.args[0] + 1, *self.args[1:])


@lru_cache(maxsize=256)
def smooth(function: Function) -> type[Smooth]:
    return type(function.name, (Smooth,), {"function": function})


def density(x: sp.Expr) -> sp.Expr:
    return Exp(-(x**2) / 2) / sp.sqrt(2 * sp.pi)


class Phi(sp.Function):
    """The standard normal distribution function."""

    is_real = True
    is_number = False

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return density(self.args[0])


class Magnitude(sp.Function):
    """|x|. SymPy's `Abs` splits into real and imaginary parts when x has a denominator."""

    is_real = True
    is_number = False

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return self.args[0] / self

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        if exponent.is_Integer and exponent != 1:
            odd = exponent % 2
            return self.args[0] ** (exponent - odd) * (self if odd else 1)
        return None


class Sign(sp.Function):
    """−1, 0 or 1. It is differentiated only where its argument is not 0."""

    is_real = True
    is_number = False

    @classmethod
    def eval(cls, x: sp.Expr) -> sp.Expr | None:
        return sp.sign(x) if x.is_Rational else None

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return sp.S.Zero

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        return self ** (2 - exponent % 2) if exponent.is_Integer and exponent > 2 else None


class Sin(sp.Function):
    """Its square is written by the cosine, so that the two are never taken to be unrelated."""

    is_real = True
    is_number = False

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return Cos(self.args[0])

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        if exponent.is_Integer and exponent > 1:
            return (1 - Cos(self.args[0]) ** 2) ** (exponent // 2) * (self if exponent % 2 else 1)
        return None


class Cos(sp.Function):
    is_real = True
    is_number = False

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return -Sin(self.args[0])


class Exp(sp.Function):
    """exp(x). SymPy's own merges with its neighbours, and is slow to build."""

    is_positive = True
    is_number = False

    @classmethod
    def eval(cls, x: sp.Expr) -> sp.Expr | None:
        return sp.S.One if x == 0 else None

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return self


class Log(sp.Function):
    """ln|x| in a normal form."""

    is_real = True
    is_number = False

    def fdiff(self, argindex: int = 1) -> sp.Expr:
        return 1 / self.args[0]


class Odds(sp.Function):
    """x/(1 − x), for an x between 0 and 1."""

    is_positive = True
    is_number = False
