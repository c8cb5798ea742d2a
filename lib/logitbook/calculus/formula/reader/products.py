"""What things written side by side mean: the product that their shapes allow."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple

from logitbook.calculus.formula.expression import Expr, MatMul, Word
from logitbook.calculus.formula.functions import times
from logitbook.calculus.formula.plain_text import plain
from logitbook.calculus.formula.shapes import ShapeError
from logitbook.calculus.formula.walks import is_row

from .scope import Option, Scope

Kind = Literal["number", "column", "row", "matrix"]
MATRIX_PRODUCTS: dict[tuple[Kind, Kind], Kind] = {
    ("row", "column"): "number",
    ("row", "matrix"): "row",
    ("matrix", "column"): "column",
    ("matrix", "matrix"): "matrix",
}


class Factor(NamedTuple):
    """The kind is kept apart, so that a product whose sizes clash can still be built."""

    e: Expr
    kind: Kind


def _factor(e: Expr) -> Factor:
    if len(e.shape) == 1:
        return Factor(e, "row" if is_row(e) else "column")
    return Factor(e, "matrix" if e.shape else "number")


def matrix_product(a: Expr, b: Expr, scope: Scope) -> Expr:
    return MatMul(a, b, as_numpy=not scope.columns)


def _textbook_product(a: Factor, b: Factor, scope: Scope) -> Factor | None:
    if "number" in (a.kind, b.kind):
        return Factor(times(a.e, b.e), b.kind if a.kind == "number" else a.kind)
    if (a.kind, b.kind) == ("column", "row"):
        outer = scope["np.outer"]
        assert isinstance(outer, Word)
        return Factor(outer(a.e, b.e), "matrix")
    if a.kind == b.kind == "matrix":
        alike = a.e.shape == b.e.shape and a.e.shape[-1] != b.e.shape[0] and not scope.is_open(a.e)
        if alike:  # As in Y log(P).
            return Factor(times(a.e, b.e), "matrix")
    kind = MATRIX_PRODUCTS.get((a.kind, b.kind))
    return Factor(matrix_product(a.e, b.e, scope), kind) if kind else None


def _multiplied(factors: Sequence[Factor], scope: Scope) -> list[Factor]:
    """As far as a textbook's rules go. In A xᵀy, the A waits until xᵀy has become a number."""
    stack: list[Factor] = []
    for factor in factors:
        stack.append(factor)
        while stack[1:] and (product := _textbook_product(stack[-2], stack[-1], scope)):
            stack[-2:] = [product]
    return stack


def side_by_side(parts: Sequence[Expr], scope: Scope) -> Expr:
    def forced(a: Factor, b: Factor) -> Factor:
        if a.kind == b.kind:
            return Factor(times(a.e, b.e), a.kind)
        if b.kind == "row":
            raise ShapeError(f"a matrix cannot be multiplied by the row “{plain(b.e)}”")
        return Factor(matrix_product(a.e, b.e, scope), "column")

    factors = list(map(_factor, parts))
    left_over = _multiplied(factors, scope)
    if len(left_over) == 1:
        return left_over[0].e
    # Columns that stand together, as in p(1 − p), are multiplied entry by entry, first or last.
    merged: list[Factor] = []
    for factor in factors:
        together = merged and merged[-1].kind == factor.kind == "column"
        merged.append(forced(merged.pop(), factor) if together else factor)
    first, last = (reduce(forced, way).e for way in (_multiplied(merged, scope), left_over))
    if first == last or any(a.kind != b.kind for a, b in pairwise(left_over)):
        return first
    ways = (first, last)
    return ways[scope.choose(plain(first), *(Option(f"`{plain(way)}`") for way in ways))]


def dotted(a: Expr, b: Expr, scope: Scope) -> Expr:
    """a·b or a×b."""
    if not _factor(a).kind == _factor(b).kind == "column":
        return side_by_side([a, b], scope)
    ways = (matrix_product(a, b, scope), times(a, b))
    return ways[scope.choose(plain(ways[0]), *(Option(f"`{plain(way)}`") for way in ways))]
