"""Takes a derived Hessian apart, into terms and into BᵀMB."""

from collections.abc import Callable

from logitbook.calculus.formula import Binary, Expr, Identity, MatMul, Negative, Transpose, times

from .tensors import chain, product, transposed


def terms_of(e: Expr) -> list[Expr]:
    """Terms whose sum is `e`. A difference stays whole, since it may be a covariance."""
    match e:
        case Binary("+", a, b) if a.shape == b.shape:
            return terms_of(a) + terms_of(b)
        case Binary("*", c, a) if not c.shape and terms_of(a)[1:]:
            return [times(c, term) for term in terms_of(a)]
        case Binary("/", a, c) if not c.shape and terms_of(a)[1:]:
            return [Binary("/", term, c) for term in terms_of(a)]
    return [e]


def factors_of(e: Expr) -> tuple[Expr, bool]:
    """An M for which e = BᵀMB, and whether there is any B. Numbers go into M."""
    match e:
        case Binary("/", a, c) if not c.shape:
            middle, wrapped = factors_of(a)
            return Binary("/", middle, c), wrapped
        case MatMul():
            first, *rest = chain(e)
            scale, first = _leading(first)
            factors = [first, *rest]
            while factors[1:] and factors[0] in (transposed(factors[-1]), Transpose(factors[-1])):
                factors = factors[1:-1] or [Identity(factors[0].shape[1])]
            if factors != [first, *rest]:
                return scale(product(factors)), True
    return e, False


def _leading(e: Expr) -> tuple[Callable[[Expr], Expr], Expr]:
    match e:
        case Negative(a):
            scale, rest = _leading(a)
            return lambda m: Negative(scale(m)), rest
        case Binary("*", c, a) if not c.shape:
            return lambda m: times(c, m), a
    return lambda m: m, e
