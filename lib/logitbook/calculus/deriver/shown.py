"""A formula as a textbook sets it, where that differs from how NumPy would have it."""

from functools import lru_cache

from logitbook.calculus.formula import (
    ONE,
    UNITY,
    Applied,
    Binary,
    Entry,
    Expr,
    Filled,
    MatMul,
    Negative,
    Shape,
    Symbol,
    Transpose,
    Word,
    apply,
    long_axes,
    over,
    rebuilt,
    squeezed,
    times,
)

from .tensors import holds_differential, is_differential, unsigned


def _spread(e: Expr, shape: Shape) -> Expr:
    """A vector that is broadcast over a matrix is its outer product with the ones."""
    if len(long_axes(shape)) < 2 or len(long_axes(e.shape)) != 1:
        return e
    is_row = e.shape[-1] != ONE
    ones = Filled(1, shape[:1] if is_row else shape[1:])
    return apply("outer", *((ones, squeezed(e)) if is_row else (squeezed(e), ones)))


def _is_long(e: Expr) -> bool:
    if isinstance(e, Binary) and e.op in ("+", "-", "*") and not e.shape:
        return _is_long(e.left) or _is_long(e.right)
    return bool(e.shape and not isinstance(e, Symbol)) or (
        isinstance(e, MatMul | Applied) and holds_differential(e) and not is_differential(e)
    )


@lru_cache(maxsize=1024)
def as_shown(e: Expr) -> Expr:
    """It is this form that is proved."""
    match e := rebuilt(e, as_shown):
        case Binary("/", top, bottom) if not bottom.shape and _is_long(
            rest := unsigned(top) or top
        ):
            share = over(UNITY, bottom)
            return times(share if rest is top else Negative(share), rest)
        case Applied(Word("sum"), (a,), options) if len(long_axes(a.shape)) == 2 == len(a.shape):
            if len(long_axes(e.shape)) == 1:
                rows = a if dict(options)["axis"] in (1, -1) else Transpose(a)
                total = MatMul(rows, Filled(1, rows.shape[1:]))
                return Entry(total, tuple(None if d == ONE else ":" for d in e.shape))
        case Binary(op, a, b):
            return Binary(op, _spread(a, e.shape), _spread(b, e.shape))
    return e
