"""The words for arrays, with NumPy's meanings: 1-D vectors, indices from 0, `axis` and `keepdims`.

Each function here builds a word's meaning from simpler nodes.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from .expression import (
    Applied,
    Constant,
    Determinant,
    Diag,
    Entry,
    Expr,
    Filled,
    Identity,
    Inverse,
    Key,
    MatMul,
    Negative,
    Product,
    Size,
    Sum,
    Tabulated,
    Transpose,
    Word,
)
from .functions import TWO, UNITY, call, minus, over, plus, power, times
from .shapes import ONE, Index, Shape, ShapeError, describe, long_axes, square
from .walks import rational, unwrapped

Axis = int | tuple[int, ...] | None
NOUGHT = Constant(Fraction(0))
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


def _axes(a: Expr, axis: Axis) -> list[int]:
    count = len(a.shape)
    chosen = range(count) if axis is None else axis if isinstance(axis, tuple) else [axis]
    if not all(type(k) is int and -count <= k < count for k in chosen):
        raise ShapeError(f"{describe(a.shape)} has no such axis")
    return sorted({k % count for k in chosen})


def _reduced(
    kind: type[Sum] | type[Product], a: Expr, axis: Axis = None, keepdims: bool = False
) -> Expr:
    axes, count = _axes(a, axis), len(a.shape)
    for k in reversed(axes):
        index = Index("*", a.shape[k])  # No reader can write this name, so it captures nothing.
        keys: list[Key] = [":"] * len(a.shape)
        keys[k] = 0 if index.dim == ONE else index
        a = Entry(a, tuple(keys)) if index.dim == ONE else kind(index, Entry(a, tuple(keys)))
    return Entry(a, tuple(None if k in axes else ":" for k in range(count))) if keepdims else a


def _mean(a: Expr, axis: Axis = None, keepdims: bool = False) -> Expr:
    sizes = long_axes(tuple(a.shape[k] for k in _axes(a, axis)))
    return reduce(over, map(Size, sizes), _reduced(Sum, a, axis, keepdims))


def apply(name: str, *arguments: Any, **options: Any) -> Expr:
    e: Expr = WORDS[name](*arguments, **options)
    return e


_total = partial(apply, "sum")


def _norm(a: Expr, ord: object = None, **options: Any) -> Expr:
    of_matrix = len(long_axes(tuple(a.shape[k] for k in _axes(a, options.get("axis"))))) > 1
    # To NumPy a row is a matrix too, and a matrix's 1-norm is not the sum of all magnitudes.
    if ord == 1 and len(_axes(a, options.get("axis"))) == 1:
        return _total(call("abs", a), **options)
    if ord not in (None, "fro") and (ord != 2 or of_matrix):
        raise ValueError(
            "The norms are a vector's 1-norm and 2-norm, and a matrix's Frobenius norm."
        )
    return call("sqrt", _total(power(a, TWO), **options))


def _softmax(a: Expr, axis: Axis = None) -> Expr:
    if axis is None and len(long_axes(a.shape)) > 1:
        raise ValueError(
            "The softmax of a matrix needs an axis: axis=1 makes each row add up to 1."
        )
    e = call("exp", a)
    return over(e, _total(e) if len(a.shape) < 2 else _total(e, axis=axis, keepdims=True))


def _logsumexp(a: Expr, **options: Any) -> Expr:
    return call("ln", _total(call("exp", a if a.shape else Entry(a, (None,))), **options))


def _logdet(a: Expr) -> Expr:
    return call("ln", Determinant(a))


def squeezed(a: Expr) -> Expr:
    return Entry(a, tuple(0 if dim == ONE else ":" for dim in a.shape)) if ONE in a.shape else a


def _flat(a: Expr) -> Expr:
    if len(long_axes(a.shape)) > 1:
        raise ShapeError(f"this needs a vector, not {describe(a.shape)}")
    return squeezed(a) if long_axes(a.shape) else Entry(squeezed(a), (None,))


def _outer(a: Expr, b: Expr) -> Expr:
    return times(Entry(_flat(a), (":", None)), _flat(b))


def _dot(a: Expr, b: Expr) -> Expr:
    return MatMul(a, b, as_numpy=True) if a.shape and b.shape else times(a, b)


def _inner(a: Expr, b: Expr) -> Expr:
    return _dot(a, Transpose(b) if len(b.shape) == 2 and a.shape else b)


def _solve(A: Expr, b: Expr) -> Expr:
    return MatMul(Inverse(A), b, as_numpy=True)


def _matrix_power(A: Expr, exponent: Expr) -> Expr:
    dim, k = square(A.shape, "only a square matrix has powers"), rational(exponent)
    if k is None or k % 1 or abs(k) > 8:
        raise ValueError("A matrix's power must be a whole number within ±8. Entry by entry is **.")
    factors = [A if k > 0 else Inverse(A)] * abs(int(k))
    return reduce(MatMul, factors) if factors else Identity(dim)


def _diag(a: Expr) -> Expr:
    if ONE in a.shape:
        raise ShapeError(f"NumPy's diag needs a 1-D vector or a square, not {describe(a.shape)}")
    return Diag(a)


def _trace(a: Expr) -> Expr:
    if not long_axes(a.shape):  # As in tr(xᵀAx), the first step of many a derivation.
        return squeezed(a)
    square(a.shape, "trace needs a square matrix")
    return _reduced(Sum, Diag(a))


def _lengths(sizes: tuple[Expr, ...]) -> Shape:
    found = [unwrapped(size) for size in sizes]
    if not all(isinstance(size, Size) or rational(size) == 1 for size in found):
        raise ValueError(
            "A length is 1 or the name of a size, such as N, since sizes are not fixed."
        )
    return tuple(size.dim if isinstance(size, Size) else ONE for size in found)


def _filled(value: int, *sizes: Expr) -> Expr:
    return Filled(value, _lengths(sizes))


def _filled_like(value: int, a: Expr) -> Expr:
    return Filled(value, a.shape)


def _reshape(a: Expr, *sizes: Expr) -> Expr:
    stated = _lengths(tuple(size for size in sizes if rational(size) != -1))
    left_over = list((Counter(long_axes(a.shape)) - Counter(stated)).elements()) or [ONE]
    shape = list(stated)
    if len(sizes) == len(stated) + 1:
        shape.insert([rational(size) for size in sizes].index(Fraction(-1)), left_over[0])
    old, new = long_axes(a.shape), long_axes(tuple(shape))
    if len(shape) != len(sizes) or len(old) != len(new):
        raise ValueError("reshape can only add and remove axes of length 1.")
    for before, after in zip(old, new, strict=True):
        if before != after:
            clash = f"{describe(a.shape)} cannot be reshaped to {describe(tuple(shape))}"
            raise ShapeError(clash, before, after)
    return Entry(squeezed(a), tuple(None if dim == ONE else ":" for dim in shape))


def _einsum(recipe: str, *arrays: Expr) -> Expr:
    given, arrow, wanted = recipe.replace(" ", "").partition("->")
    groups, counts = given.split(","), Counter(given.replace(",", ""))
    wanted = wanted if arrow else "".join(sorted(k for k in counts if counts[k] == 1))
    if len(groups) != len(arrays) or not "".join(counts).isalpha() or len(counts) > 8:
        raise ValueError("einsum needs a group of letters for each array, and at most 8 letters.")
    if not set(wanted) <= set(counts) or len(set(wanted)) < len(wanted):
        raise ValueError("The letters after -> must differ, and each must also stand before it.")
    indices: dict[str, Index] = {}
    factors: list[Expr] = []
    for group, a in zip(groups, arrays, strict=True):
        if len(group) != len(a.shape):
            raise ShapeError(f"“{group}” is the wrong number of indices for {describe(a.shape)}")
        keys = [
            0 if dim == ONE else indices.setdefault(k, Index(f"{k}*", dim))
            for k, dim in zip(group, a.shape, strict=True)
        ]
        factors.append(Entry(a, tuple(keys)))
    e = reduce(times, factors)
    for k in sorted(indices.keys() - set(wanted)):
        e = Sum(indices[k], e)
    if kept := tuple(indices[k] for k in wanted if k in indices):
        e = squeezed(Tabulated(kept, e))
    return Entry(e, tuple(":" if k in indices else None for k in wanted))


def _gap(a: Expr, b: Expr) -> Expr:
    return a if b == NOUGHT else Negative(b) if a == NOUGHT else minus(a, b)


def _extreme(combine: Callable[[Expr, Expr], Expr], a: Expr, b: Expr = NOUGHT) -> Expr:
    return over(combine(plus(a, b), call("abs", _gap(b, a) if a == NOUGHT else _gap(a, b))), TWO)


def _compare(relation: str, a: Expr, b: Expr) -> Expr:
    """1 where it holds, and 0 where it does not."""
    sign = call("sign", _gap(a, b))
    differ = power(sign, TWO)
    above, below = over(plus(differ, sign), TWO), over(minus(differ, sign), TWO)
    if relation in (opposites := {">=": below, "<=": above, "==": differ}):
        return minus(UNITY, opposites[relation])
    return {">": above, "<": below, "!=": differ}[relation]


def _where(test: Expr, a: Expr, b: Expr) -> Expr:
    if not (isinstance(test, Applied) and test.word.name in COMPARISONS):
        test = _compare("!=", test, NOUGHT)
    return plus(times(test, a), times(minus(UNITY, test), b))


def _eye(size: Expr) -> Expr:
    return Identity(*_lengths((size,)))


def _size(a: Expr) -> Expr:
    return axis_lengths(a)[0]


def axis_lengths(a: Expr) -> tuple[Expr, ...]:
    if not a.shape:
        raise ShapeError("a number has no length")
    return tuple(UNITY if dim == ONE else Size(dim) for dim in a.shape)


ONE_ARRAY, TWO_ARRAYS = ((Expr,),), ((Expr, Expr),)
SOME = ((Expr,), (Expr,) * 2, (Expr,) * 3, (Expr,) * 4)
ALONG = ("axis", "keepdims")
WORDS = {
    word.name: word
    for word in [
        Word("sum", partial(_reduced, Sum), ONE_ARRAY, "sum(a) or sum(a, axis)", ALONG),
        Word("mean", _mean, ONE_ARRAY, "mean(a) or mean(a, axis)", ALONG),
        Word("prod", partial(_reduced, Product), ONE_ARRAY, "prod(a)", ALONG, stands_for=("sum",)),
        Word("norm", _norm, ONE_ARRAY, "norm(a)", ("ord", *ALONG), stands_for=("sum", "sqrt")),
        Word("softmax", _softmax, ONE_ARRAY, "softmax(a)", ("axis",), stands_for=("sum", "exp")),
        Word(
            "logsumexp",
            _logsumexp,
            ONE_ARRAY,
            "logsumexp(a)",
            ALONG,
            stands_for=("ln", "sum", "exp"),
        ),
        Word(
            "einsum",
            _einsum,
            tuple((str, *[Expr] * count) for count in range(1, 7)),
            'einsum("ij,j->i", A, x)',
            stands_for=("sum", "outer", "diag", "trace", "dot", "inner", "transpose"),
        ),
        Word("outer", _outer, TWO_ARRAYS, "outer(a, b)"),
        Word("dot", _dot, TWO_ARRAYS, "dot(a, b)"),
        Word("inner", _inner, TWO_ARRAYS, "inner(a, b)", stands_for=("dot",)),
        Word("solve", _solve, TWO_ARRAYS, "solve(A, b)"),
        Word("matrix_power", _matrix_power, TWO_ARRAYS, "matrix_power(A, 2)", stands_for=("inv",)),
        Word("diag", _diag, ONE_ARRAY, "diag(a)"),
        Word("trace", _trace, ONE_ARRAY, "trace(A)"),
        Word("logdet", _logdet, ONE_ARRAY, "logdet(A)", stands_for=("ln", "det")),
        Word("ravel", _flat, ONE_ARRAY, "ravel(a)"),
        Word("squeeze", squeezed, ONE_ARRAY, "squeeze(a)"),
        Word("reshape", _reshape, SOME[1:], "a.reshape(N, 1)"),
        Word("ones_like", partial(_filled_like, 1), ONE_ARRAY, "ones_like(a)"),
        Word("zeros_like", partial(_filled_like, 0), ONE_ARRAY, "zeros_like(a)"),
        Word("maximum", partial(_extreme, plus), TWO_ARRAYS, "maximum(a, b)"),
        Word("minimum", partial(_extreme, minus), TWO_ARRAYS, "minimum(a, b)"),
        Word("relu", partial(_extreme, plus), ONE_ARRAY, "relu(a)", stands_for=("maximum",)),
        Word("where", _where, SOME[2:3], "where(a > b, c, d)", stands_for=("maximum", "abs")),
        *(
            Word(name, partial(_compare, name), TWO_ARRAYS, "", stands_for=("maximum", "abs"))
            for name in COMPARISONS
        ),
        Word("ones", partial(_filled, 1), SOME[:2], "ones(N) or ones((N, D))", kept=False),
        Word("zeros", partial(_filled, 0), SOME[:2], "zeros(N) or zeros((N, D))", kept=False),
        Word("eye", _eye, ONE_ARRAY, "eye(N)", kept=False),
        Word("len", _size, ONE_ARRAY, "len(a)", kept=False),
        Word("inv", Inverse, ONE_ARRAY, "inv(A)", kept=False),
        Word("det", Determinant, ONE_ARRAY, "det(A)", kept=False),
        Word("transpose", Transpose, ONE_ARRAY, "transpose(A)", kept=False),
        Word("negative", Negative, ONE_ARRAY, "negative(a)", kept=False),
        *(
            Word(name, make, TWO_ARRAYS, f"{name}(a, b)", kept=False)
            for name, make in {
                "add": plus,
                "subtract": minus,
                "multiply": times,
                "divide": over,
                "power": power,
            }.items()
        ),
        Word("Sum", Sum, ((Index, Expr),), "Sum(n, term)", kept=False, stands_for=("sum",)),
        Word("Product", Product, ((Index, Expr),), "Product(n, factor)", (), False, ("sum",)),
    ]
}
