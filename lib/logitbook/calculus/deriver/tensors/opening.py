"""From matrices to entries: writes one entry of a formula as sums of products."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
    UNITY,
    Applied,
    Binary,
    Call,
    Constant,
    Diag,
    Dim,
    Entry,
    Expr,
    Filled,
    Function,
    Identity,
    Index,
    MatMul,
    Negative,
    Shape,
    Sum,
    Tabulated,
    Transpose,
    Word,
    over,
    rational,
)

from .terms import Keys, Letters, Term, Unsupported, cell, holds_differential

Position = tuple[Index | None, ...]
"""None stands on an axis of length 1."""
VIEWS = ("outer", "ravel", "squeeze", "reshape", "ones_like", "zeros_like")
PRODUCTS = ("sum", "mean", "trace", "einsum", "dot", "inner", "solve", "diag", "matrix_power")
THREE_AXES = (
    "This needs an array with three axes. Ask about one sample, or one term of the outer sum"
)


def placed(keys: Keys, shape: Shape) -> Position:
    rest = iter(keys)
    return tuple(None if dim == ONE else next(rest) for dim in shape)


def fitted(at: Position, shape: Shape) -> Position:
    """The position in an operand that is broadcast."""
    tail = at[len(at) - len(shape) :]
    return tuple(None if dim == ONE else k for k, dim in zip(tail, shape, strict=True))


def _long(at: Position) -> Keys:
    return tuple(k for k in at if k)


@dataclass(frozen=True)
class Opening:
    letters: Letters
    indices: Mapping[Index, Index] = field(default_factory=dict)
    """What each of the formula's own indices is called here."""

    def binding(self, *dims: Dim) -> tuple[Keys, "Opening"]:
        new = self.letters.fresh(*(dim for dim in dims if dim != ONE))
        return new, replace(self, letters=self.letters.besides(new))

    def naming(self, own: Keys, at: Position) -> "Opening":
        return replace(self, indices={**self.indices, **dict(zip(own, _long(at), strict=True))})

    def inside(self, e: Entry, at: Position) -> Position | None:
        """The position in the array, or None if it is a fixed entry, such as x[0]."""
        outer, axes = iter(at), iter(e.array.shape)
        inner: list[Index | None] = []
        for key in e.keys:
            k = next(outer) if key in (None, ":") else None
            if key is None:
                continue
            if next(axes) == ONE or key == ":":
                inner.append(k)
            elif isinstance(key, Index) and key in self.indices:
                inner.append(self.indices[key])
            else:
                return None
        return tuple(inner)

    def picked(self, e: Entry, at: Position) -> list[Term]:
        """x[0] is the inner product of x with a row of the identity."""
        place, dim = next(
            (place, dim)
            for place, dim in zip(
                (p for p, key in enumerate(e.keys) if key is not None), e.array.shape, strict=True
            )
            if dim != ONE and e.keys[place] not in (":", *self.indices)
        )
        (k,), within = self.binding(dim)
        unit = cell(Entry(Identity(dim), (e.keys[place], ":")), (k,))
        freed = Entry(e.array, (*e.keys[:place], k, *e.keys[place + 1 :]))
        terms = within.naming((k,), (k,)).terms(freed, at)
        return [Term(unit * body, (k, *bound)) for body, bound in terms]

    def times(self, a: Expr, first: Position, b: Expr, second: Position) -> list[Term]:
        return [
            Term(left.body * right.body, left.bound + right.bound)
            for left in self.terms(a, first)
            for right in replace(self, letters=self.letters.besides(left.bound)).terms(b, second)
        ]

    def terms(self, e: Expr, at: Position, top: bool = False) -> list[Term]:
        """Brackets are multiplied out only at the `top`, and around a differential."""

        def part(operand: Expr, top: bool = top) -> list[Term]:
            return self.terms(operand, fitted(at, operand.shape), top)

        def scale(terms: list[Term], factor: sp.Expr) -> list[Term]:
            return [Term(factor * body, bound) for body, bound in terms]

        match e:
            case Negative(operand):
                return scale(part(operand), sp.S.NegativeOne)
            case Binary("+" | "-" as op, a, b) if top or holds_differential(e):
                return part(a) + scale(part(b), sp.Integer(1 if op == "+" else -1))
            case Binary("*", a, b):
                return self.times(a, fitted(at, a.shape), b, fitted(at, b.shape))
            case Binary("/", a, b):
                return scale(part(a, False), self.body(over(UNITY, b), fitted(at, b.shape)))
            case Transpose(operand):
                return self.terms(operand, at[::-1], top)
            case MatMul(MatMul(a, b), c) if len(b.shape) == 2 and ONE not in b.shape:
                return self.terms(MatMul(a, MatMul(b, c, True), bool(e.shape)), at)
            case MatMul(a, b):
                rows = len(a.shape) - 1
                at = at or (None,) * (rows + len(b.shape) - 1)
                new, within = self.binding(b.shape[0])
                k = new or (None,)
                terms = within.times(a, (*at[:rows], *k), b, (*k, *at[rows:]))
                return [Term(body, new + bound) for body, bound in terms]
            case Diag(operand):
                terms = self.terms(operand, fitted(at[:1] * len(operand.shape), operand.shape))
                return scale(terms, cell(Identity(e.shape[0]), _long(at))) if at[1:] else terms
            case Sum(index, body):
                new, within = self.binding(index.dim)
                terms = within.naming((index,), new).terms(body, at)
                return [Term(body, new + bound) for body, bound in terms]
            case Tabulated(indices, body):
                return self.naming(indices, at).terms(body, ())
            case Entry(array) if (inner := self.inside(e, at)) is not None:
                return self.terms(array, inner, top)
            case Entry() if holds_differential(e) or self.indices.keys() & set(e.free):
                return self.picked(e, at)
            case Applied(word) if word.name in VIEWS + PRODUCTS:
                return self.terms(e.meaning, at)
        return [Term(self.body(e, at))]

    def body(self, e: Expr, at: Position) -> sp.Expr:
        """Arithmetic on entries. Any other part, a matrix product too, is one cell."""

        def part(operand: Expr) -> sp.Expr:
            return self.body(operand, fitted(at, operand.shape))

        match e:
            case Constant(value) | Filled(value):
                return sp.Rational(value.numerator, value.denominator)
            case Negative(operand):
                return -part(operand)
            case Binary("+" | "-" as op, a, b):
                return part(a) + part(b) if op == "+" else part(a) - part(b)
            case Binary("/", _, b) if part(b) == 0:
                raise Unsupported("The formula divides by zero")
            case Binary("*" | "/" as op, a, b):
                return part(a) * part(b) if op == "*" else part(a) / part(b)
            case Binary("**", a, b) if (k := rational(b)) is not None and k.denominator == 1:
                return part(a) ** int(k)
            case Call(Function("square"), (a,)):
                return part(a) ** 2
            case Transpose(operand):
                return self.body(operand, at[::-1])
            case Entry(array) if (inner := self.inside(e, at)) is not None:
                return self.body(array, inner)
            case Applied(Word(name)) if name in VIEWS:
                return self.body(e.meaning, at)
        if self.indices.keys() & set(e.free):
            raise Unsupported(THREE_AXES)
        return cell(e, _long(at))


def opened(e: Expr, keys: Keys, letters: Letters, own: Keys = ()) -> list[Term]:
    """The entry at `keys`. The `own` indices of the formula count as indices of the result."""
    opening = Opening(letters.besides(keys + own), {k: k for k in own})
    return [term for term in opening.terms(e, placed(keys, e.shape), top=True) if term.body != 0]
