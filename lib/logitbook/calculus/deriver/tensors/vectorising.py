"""Rewrites a formula that has sums over indices as one about whole vectors and matrices."""

from logitbook.calculus.formula import (
    COMPARISONS,
    ONE,
    WORDS,
    Applied,
    Binary,
    Call,
    Determinant,
    Entry,
    Expr,
    Index,
    Inverse,
    MatMul,
    Product,
    Sum,
    Word,
    long_axes,
    rational,
    rebuilt,
)

from .arrays import array_of
from .cells import Keys, Letters, Unsupported
from .contraction import contracted
from .opening import PRODUCTS, THREE_AXES, VIEWS, opened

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
        if not (part.shape or set(part.free) & set(indices)) and part is not e:
            return part
        keys = (*indices, *axes)
        at = [k for k, dim in zip(axes[::-1], long_axes(e.shape)[::-1], strict=True)][::-1]
        stretched = Entry(
            part, (None,) * (len(e.shape) - len(part.shape)) + (":",) * len(part.shape)
        )
        spread = iter(at)
        along = [next(spread) if dim != ONE else None for dim in e.shape]
        picked = tuple(k for k, dim in zip(along, stretched.shape, strict=True) if k and dim != ONE)
        return array_of(
            contracted(opened(part, picked, letters.besides(keys), indices), keys), keys
        )

    def indexed(whole: Expr) -> Expr:
        keys: tuple[Index | str | None, ...] = (*own, *(None if d == ONE else ":" for d in e.shape))
        return whole if all(key == ":" for key in keys) else Entry(whole, keys)  # type: ignore[arg-type]

    match e:
        case Product(k, body):
            factors = array(body, (*own, k))
            return indexed(
                WORDS["prod"](factors, **({"axis": len(own)} if factors.shape[1:] else {}))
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
