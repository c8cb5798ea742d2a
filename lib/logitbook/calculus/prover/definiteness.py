"""Recognises the matrices that are positive definite, or invertible, by their form."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
    Binary,
    Domain,
    Entry,
    Expr,
    Inverse,
    MatMul,
    Negative,
    Transpose,
    Variable,
    unwrapped,
)

from .atoms import Unsupported
from .decide import has_sign, is_zero, summands
from .signs import ANY, NONNEGATIVE, NONZERO, POSITIVE, Signs, plus
from .sums import Kronecker, Total, dim_of, fresh, substitute


class Definite(IntEnum):
    """What has been shown of a matrix. The last two include that it is symmetric."""

    UNKNOWN = 0
    SEMI = 1
    POSITIVE = 2


def _chain(e: Expr) -> list[Expr]:
    e = unwrapped(e)
    is_product = isinstance(e, MatMul) and len(e.left.shape) == len(e.right.shape) == 2
    return _chain(e.left) + _chain(e.right) if is_product and isinstance(e, MatMul) else [e]


def _is_gram(a: sp.Expr, i: sp.Symbol, j: sp.Symbol) -> bool:
    """Whether it is c·uuᵀ with c ≥ 0, or a sum of such, as XᵀRX is."""
    k, m = fresh(dim_of(i)), fresh(dim_of(i))

    def has_rank_one(term: sp.Expr) -> bool:
        def at(row: sp.Expr, column: sp.Expr) -> sp.Expr:
            return substitute(term, {i: row, j: column})

        return (
            is_zero(term - at(j, i), binary=False, rounds=0)
            and has_sign(at(i, i), NONNEGATIVE, binary=False)
            and is_zero(term * at(k, m) - at(i, m) * at(k, j), binary=False, rounds=0)
        )

    terms = summands(sp.expand_mul(a, deep=False)) if a.has(Total) else ()
    return any(map(has_rank_one, terms)) or has_rank_one(a)


@dataclass(frozen=True)
class Forms:
    entry: Callable[[Expr, tuple[sp.Expr, ...]], sp.Expr]

    def has_sign(self, number: Expr, allowed: Signs) -> bool:
        return not number.shape and has_sign(self.entry(number, ()), allowed, binary=False)

    def signs(self, number: Expr) -> Signs:
        """Of a sum of constants and quadratic forms, such as 1 + xᵀA⁻¹x."""
        match unwrapped(number):
            case Binary("+", a, b):
                return plus(self.signs(a), self.signs(b))
            case MatMul(MatMul(u, matrix), v) if len(u.shape) == 1 and u.shape == v.shape:
                if self.is_transpose(Entry(u, (None, ":")), Entry(v, (":", None))):
                    return NONNEGATIVE if self.definite(matrix) else ANY
        return next((s for s in (POSITIVE, NONNEGATIVE) if self.has_sign(number, s)), ANY)

    def is_transpose(self, a: Expr, b: Expr) -> bool:
        if a.shape != b.shape[::-1]:
            return False
        i, j = (sp.S.Zero if dim == ONE else fresh(dim.name) for dim in a.shape)
        return is_zero(self.entry(a, (i, j)) - self.entry(b, (j, i)), binary=False)

    def definite(self, e: Expr) -> Definite:
        try:
            return self._by_form(unwrapped(e)) or self._by_entries(e)
        except Unsupported:
            return Definite.UNKNOWN

    def _by_form(self, e: Expr) -> Definite:
        match e:
            case Variable(domain=Domain.DEFINITE):
                return Definite.POSITIVE
            case Transpose(operand):
                return self.definite(operand)
            case Inverse(operand):
                return Definite.POSITIVE if self.definite(operand) else Definite.UNKNOWN
            case Binary("+", a, b) if a.shape == b.shape:
                both = (self.definite(a), self.definite(b))
                return max(both) if all(both) else Definite.UNKNOWN
            case Binary("*" | "/" as op, a, b) if not b.shape or (op == "*" and not a.shape):
                number, matrix = (a, b) if b.shape else (b, a)
                if self.has_sign(number, NONNEGATIVE):
                    most = Definite.POSITIVE if self.has_sign(number, POSITIVE) else Definite.SEMI
                    return min(most, self.definite(matrix))
            case MatMul() if len(chain := _chain(e)) > 1:
                return self._sandwich(chain)
        return Definite.UNKNOWN

    def _sandwich(self, chain: list[Expr]) -> Definite:
        """BᵀSB is as definite as S if B is invertible, and otherwise semidefinite."""
        if len(chain) < 2:
            return self.definite(chain[0]) if chain else Definite.POSITIVE
        if not self.is_transpose(chain[0], chain[-1]):
            return Definite.UNKNOWN
        inner = self._sandwich(chain[1:-1])
        return inner if self._invertible_by_form(chain[0]) else min(inner, Definite.SEMI)

    def _by_entries(self, e: Expr) -> Definite:
        if len(e.shape) != 2 or e.shape[0] != e.shape[1]:
            return Definite.UNKNOWN
        i, j = fresh(e.shape[0].name), fresh(e.shape[0].name)
        a = self.entry(e, (i, j))
        elsewhere = substitute(a, {Kronecker(i, j): sp.S.Zero})
        diagonal = substitute(a - elsewhere, {j: i})
        if not (elsewhere == 0 or _is_gram(elsewhere, i, j)):
            return Definite.UNKNOWN
        if has_sign(diagonal, POSITIVE, binary=False):
            return Definite.POSITIVE
        return Definite.SEMI if has_sign(diagonal, NONNEGATIVE, binary=False) else Definite.UNKNOWN

    def _invertible_by_form(self, e: Expr) -> bool:
        match unwrapped(e):
            case Variable(domain=Domain.INVERTIBLE | Domain.DEFINITE) | Inverse():
                return True
            case Transpose(operand) | Negative(operand):
                return self.invertible(operand)
            case MatMul(a, b):
                return a.shape == b.shape and self.invertible(a) and self.invertible(b)
            case Binary("*" | "/" as op, a, b) if not b.shape or (op == "*" and not a.shape):
                number, matrix = (a, b) if b.shape else (b, a)
                return self.has_sign(number, NONZERO) and self.invertible(matrix)
        return False

    def invertible(self, e: Expr) -> bool:
        return self._invertible_by_form(e) or self.definite(e) is Definite.POSITIVE
