"""Rewrites a formula that has sums over indices as one about whole vectors and matrices."""

from logitbook.calculus.formula import (
    COMPARISONS,
    ONE,
    Applied,
    Binary,
    Call,
    Determinant,
    Entry,
    Expr,
    Inverse,
    Key,
    MatMul,
    Product,
    Sum,
    Word,
    apply,
    long_axes,
    rational,
    rebuilt,
)

from .arrays import array_of
from .contraction import contracted
from .opening import PRODUCTS, THREE_AXES, VIEWS, fitted, opened, placed
from .terms import Keys, Letters, Unsupported

ENTRYWISE = ("maximum", "minimum", "relu", "where", *COMPARISONS)


def is_entrywise(e: Expr) -> bool:
    return isinstance(e, Call | Binary) or (isinstance(e, Applied) and e.word.name in ENTRYWISE)


def without_indices(e: Expr, letters: Letters, bound: Keys = ()) -> Expr:
    """A part that has `bound` indices becomes an entry of a whole array, from the inside out."""
    own = tuple(k for k in bound if k in e.free)
    if isinstance(e, Applied) and own and e.word.name not in ENTRYWISE + VIEWS + PRODUCTS:
        return without_indices(e.meaning, letters, bound)
    inner = (e.index,) if isinstance(e, Sum | Product) else ()
    e = rebuilt(e, lambda part: without_indices(part, letters, (*bound, *inner)))
    axes = letters.besides(own).fresh(*long_axes(e.shape))

    def array(part: Expr, indices: Keys = own) -> Expr:
        """With an axis for each index, and then for each axis of `e`. A number stays a number."""
        if part is not e and not (part.shape or set(part.free) & set(indices)):
            return part
        keys = (*indices, *axes)
        at = tuple(k for k in fitted(placed(axes, e.shape), part.shape) if k)
        return array_of(contracted(opened(part, at, letters.besides(keys), indices), keys), keys)

    def indexed(whole: Expr) -> Expr:
        keys: list[Key] = [*own, *(None if dim == ONE else ":" for dim in e.shape)]
        return Entry(whole, tuple(keys)) if own or ONE in e.shape else whole

    match e:
        case Product(k, body):
            factors = array(body, (*own, k))
            return indexed(
                apply("prod", factors, **({"axis": len(own)} if factors.shape[1:] else {}))
            )
        case Sum() | Applied(Word("einsum")) if len(own + axes) <= 2:
            return indexed(array(e))
        case _ if not own:
            return e
        case MatMul() if len(own + axes) <= 2:
            return indexed(array(e))
        case Applied(Word(name)) if name in PRODUCTS and len(own + axes) <= 2:
            return indexed(array(e))
        case Binary(op, _, k) if op != "**" or (rational(k) or 0.5) % 1 == 0:
            return e
        case Inverse() | Determinant():
            raise Unsupported(THREE_AXES)
    return indexed(rebuilt(e, array)) if is_entrywise(e) else e
