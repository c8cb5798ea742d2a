"""Matrix products as lists of factors, and sums as lists of terms."""

from collections.abc import Iterable, Sequence
from functools import reduce

from logitbook.calculus.formula import (
    Applied,
    Binary,
    Diag,
    Domain,
    Expr,
    Identity,
    Inverse,
    MatMul,
    Named,
    Negative,
    Transpose,
    Variable,
    Word,
    apply,
    minus,
    plus,
)


def chain(e: Expr) -> list[Expr]:
    """The factors of a product of matrices, of which the last may be a vector."""
    match e:
        case MatMul(a, b) if e.shape and len(a.shape) == 2:
            return chain(a) + chain(b)
        case MatMul(a, b) if e.shape:
            return chain(transposed(b)) + chain(a)
    return [e]


def product(factors: Sequence[Expr]) -> Expr:
    """With each matrix cancelled against an inverse beside it."""
    kept: list[Expr] = []
    for factor in factors:
        if kept and (_undoes(kept[-1], factor) or _undoes(factor, kept[-1])):
            kept.pop()
        elif not isinstance(factor, Identity):
            kept.append(factor)
    return reduce(MatMul, kept) if kept else Identity(factors[0].shape[0])


def _undoes(a: Expr, b: Expr) -> bool:
    return len(b.shape) == 2 and (a == Inverse(b) or a == Transpose(Inverse(transposed(b))))


def is_symmetric(e: Expr) -> bool:
    if len(e.shape) != 2 or e.shape[0] != e.shape[1]:
        return False
    match e:
        case Variable(domain=domain):
            return domain in (Domain.SYMMETRIC, Domain.DEFINITE)
        case Identity() | Diag() | Applied(Word("diag")):
            return True
        case Named(definition=a) | Inverse(a) | Transpose(a) | Negative(a):
            return is_symmetric(a)
        case Applied(Word("outer"), (a, b)):
            return bool(a == b)
        case Binary(op, a, b):
            mirrored = op == "+" and (a == Transpose(b) or b == Transpose(a))
            return mirrored or all(is_symmetric(side) or not side.shape for side in (a, b))
        case MatMul():
            factors = chain(e)
            return factors == [transposed(factor) for factor in reversed(factors)]
    return False


def transposed(e: Expr) -> Expr:
    if len(e.shape) < 2 or is_symmetric(e):
        return e
    match e:
        case Transpose(operand):
            return operand
        case MatMul():
            return product([transposed(factor) for factor in reversed(chain(e))])
        case Applied(Word("outer"), (a, b)):
            return apply("outer", b, a)
    return Transpose(e)


def unsigned(e: Expr) -> Expr | None:
    """What follows the minus sign, if a product starts with one."""
    match e:
        case Negative(operand):
            return operand
        case MatMul(a, b, as_numpy) if rest := unsigned(a):
            return MatMul(rest, b, as_numpy)
        case Binary("*" | "/" as op, a, b) if rest := unsigned(a):
            return Binary(op, rest, b)
    return None


def summed(terms: Iterable[Expr]) -> Expr:
    """a + b, or a − b rather than a + (−b)."""

    def joined(total: Expr, term: Expr) -> Expr:
        if isinstance(term, Binary) and term.op in ("+", "-"):
            return Binary(term.op, joined(total, term.left), term.right)
        return minus(total, rest) if (rest := unsigned(term)) else plus(total, term)

    return reduce(joined, terms)
