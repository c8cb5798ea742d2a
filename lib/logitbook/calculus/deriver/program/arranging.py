"""Rearranges a result for a computer: no large intermediate, no inverse, and no overflow."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from logitbook.calculus.deriver.rules import idiom, negated
from logitbook.calculus.deriver.tensors import Letters, transposed, without_indices
from logitbook.calculus.formula import (
    UNITY,
    Applied,
    Binary,
    Call,
    Constant,
    Diag,
    Entry,
    Expr,
    Filled,
    Function,
    Identity,
    Index,
    Inverse,
    MatMul,
    Named,
    Negative,
    Size,
    Transpose,
    Word,
    apply,
    call,
    children,
    defined,
    minus,
    rebuilt,
    times,
    variable,
)

MULTI_DOT = Word("chained", lambda *factors: reduce(MatMul, factors), (), "")
"""NumPy finds the cheapest order for these, since it knows the sizes."""
UNIT = Word("unit", lambda size, _: Filled(1, (size.dim,)), (), "")
"""A row of the identity. Only its shape is asked of it."""


def _diagonal(e: Expr) -> Expr | None:
    is_diag = isinstance(e, Diag) or (isinstance(e, Applied) and e.word.name == "diag")
    return next(children(e)) if is_diag and len(e.shape) == 2 else None


def _is_outer(e: Expr) -> bool:
    return isinstance(e, Applied) and e.word.name == "outer"


def _is_thin(e: Expr) -> bool:
    """Whether a matrix is, or has a term that is, better never formed."""
    match e := defined(e):
        case _ if len(e.shape) != 2:
            return False
        case Binary("+" | "-", a, b):
            return a.shape == b.shape and (_is_thin(a) or _is_thin(b))
        case Binary("*" | "/" as op, a, b) if not b.shape or (op == "*" and not a.shape):
            return _is_thin(a) or _is_thin(b)
        case Negative(a) | Transpose(a):
            return _is_thin(a)
        case MatMul():
            return e.shape[0] == e.shape[1]
    return isinstance(e, Identity | Inverse) or bool(_diagonal(e)) or _is_outer(e)


def _factors(e: Expr) -> list[Expr]:
    inner = defined(e) if _is_thin(e) else e
    match inner:
        case MatMul(a, b) if len(a.shape) == len(b.shape) == 2:
            return _factors(a) + _factors(b)
        case Transpose(a) if _is_thin(a):
            return [_flipped(factor) for factor in reversed(_factors(a))]
    return [inner]


def _flipped(e: Expr) -> Expr:
    match e:
        case _ if len(e.shape) < 2:
            return e
        case Inverse(a):
            return Inverse(transposed(a))
        case Binary() | Negative() if _is_thin(e):
            return rebuilt(e, lambda part: _flipped(defined(part) if _is_thin(part) else part))
    return transposed(e)


def _chain(e: Expr) -> list[Expr]:
    """The factors of a product, of which the first and the last may be vectors."""
    if not isinstance(e, MatMul):
        return _factors(e)
    left, right = (
        _chain(side) if side.shape[1:] else _vector(side, is_row)
        for side, is_row in ((e.left, True), (e.right, False))
    )
    return left + right


def _vector(e: Expr, is_row: bool) -> list[Expr]:
    if not isinstance(e, MatMul):
        return [e]
    factors = _chain(e)
    leads = len(factors[0].shape) == 1
    return factors if leads == is_row else [_flipped(factor) for factor in reversed(factors)]


def _multiplied(factors: Sequence[Expr]) -> Expr:
    """`factors` have been split by `_chain`."""
    if len(factors) == 1:
        return arranged(factors[0])
    for k, factor in enumerate(factors):
        before, after = list(factors[:k]), list(factors[k + 1 :])

        def with_(part: Expr, before: list[Expr] = before, after: list[Expr] = after) -> Expr:
            return _multiplied(before + _factors(part) + after)

        match factor:
            case Identity():
                return _multiplied(before + after)
            case Negative(a) if a.shape[1:]:
                return negated(with_(a))
            case Binary("*", c, a) if a.shape[1:] and not c.shape:
                return times(arranged(c), with_(a))
            case Binary("*" | "/" as op, a, c) if a.shape[1:] and not c.shape:
                return Binary(op, with_(a), arranged(c))
            case Binary("+" | "-" as op, a, b) if _is_thin(factor):
                return Binary(op, with_(a), with_(b))
            case Applied(Word("outer"), (u, v)):
                left, right = _multiplied([*before, u]), _multiplied([v, *after])
                return (
                    apply("outer", left, right)
                    if left.shape and right.shape
                    else times(left, right)
                )
    if len(factors[0].shape) == 1 and len(factors[-1].shape) == 2:
        return _multiplied([_flipped(factor) for factor in reversed(factors)])
    if len(factors[-1].shape) == 1:
        return reduce(lambda v, factor: _applied(factor, v), factors[-2::-1], arranged(factors[-1]))
    return _matrices(factors)


def _applied(factor: Expr, to: Expr) -> Expr:
    if v := _diagonal(factor):
        return times(Entry(arranged(v), (":", None)) if to.shape[1:] else arranged(v), to)
    if isinstance(factor, Inverse):
        return apply("solve", arranged(factor.operand), to)
    return MatMul(arranged(factor), to)


def _matrices(factors: Sequence[Expr]) -> Expr:
    """A diagonal scales its neighbour, and an inverse is solved for it."""
    *rest, last = factors
    if _diagonal(last) or isinstance(last, Inverse):
        if rest and not (_diagonal(rest[-1]) or isinstance(rest[-1], Inverse)):
            v, matrix = _diagonal(last), arranged(rest.pop())
            last = (
                times(matrix, arranged(v))
                if v
                else Transpose(_applied(_flipped(last), transposed(matrix)))
            )
        else:
            last = arranged(last)
    else:
        last = arranged(last)
    dense = [last]
    for factor in reversed(rest):
        if _diagonal(factor) or isinstance(factor, Inverse):
            dense[0] = _applied(factor, dense[0])
        else:
            dense.insert(0, arranged(factor))
    return Applied(MULTI_DOT, tuple(dense)) if dense[2:] else reduce(MatMul, dense)


def arranged(e: Expr) -> Expr:
    """The same value. Names stay, with their definitions arranged too."""
    match e := idiom(e):
        case Named(definition=definition):
            return Named(
                e.name, e.tex, e.entry_tex, arranged(without_indices(definition, Letters()))
            )
        case Entry(Identity(dim), (int() | Index() as key, ":")):
            place = Constant(Fraction(key)) if isinstance(key, int) else variable(key.name, ())
            return Applied(UNIT, (Size(dim), place))
        case Applied(Word("dot" | "inner" | "solve" | "matrix_power")):
            return arranged(e.meaning)
        case MatMul() if (found := _multiplied(_chain(e))).shape == e.shape:
            return found
        case Applied(Word("trace" | "diag" as name), (a,)) if (
            a.shape[1:] and _chain(defined(a))[1:]
        ):
            *first, last = _chain(defined(a))
            return _diagonal_of(first, last, name == "trace")
        case Call(Function("ln"), (a,)) if stable := _logarithm(idiom(defined(a))):
            return arranged(stable)
    return rebuilt(e, arranged)


def _diagonal_of(first: list[Expr], last: Expr, summed: bool) -> Expr:
    """The diagonal of AB is the row sums of A ⊙ Bᵀ."""
    if v := _diagonal(last):
        rest = reduce(MatMul, first)
        e = times(arranged(apply("diag", rest)), arranged(v))
    elif v := _diagonal(first[0]):
        e = times(arranged(v), arranged(apply("diag", reduce(MatMul, [*first[1:], last]))))
    else:
        e = apply("sum", times(_multiplied(first), transposed(arranged(last))), axis=1)
    return apply("sum", e) if summed else e


def _logarithm(e: Expr) -> Expr | None:
    """Of a probability that may round to 0."""
    match e:
        case Call(Function("sigma"), (u,)):
            return Negative(call("softplus", negated(u)))
        case Binary("-", one, p) if one == UNITY:
            match idiom(defined(p)):
                case Call(Function("sigma"), (u,)):
                    return Negative(call("softplus", u))
        case Applied(Word("softmax"), (u,), options):
            return minus(u, apply("logsumexp", u, keepdims=True, **dict(options)))
    return None
