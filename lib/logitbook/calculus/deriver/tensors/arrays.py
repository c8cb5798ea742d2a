"""From entries to matrices, where no sum is left: u_i v_j is an outer product, and so on."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

import sympy as sp

from logitbook.calculus.formula import (
    NOUGHT,
    UNITY,
    Binary,
    Constant,
    Entry,
    Expr,
    Filled,
    Identity,
    MatMul,
    Negative,
    Transpose,
    apply,
    over,
    plain,
    power,
    squeezed,
    times,
)

from .algebra import Powers, addends, split
from .chains import chain, product, summed, transposed
from .opening import THREE_AXES
from .terms import Cell, Keys, Unsupported, keys_of, relabelled


def whole(k: int) -> Expr:
    return Constant(Fraction(int(k)))


def _led_by(change: Callable[[Expr], Expr], e: Expr) -> Expr:
    """A factor goes before a product's first part, so that 2AᵀA needs no brackets."""
    match e:
        case MatMul(a, b) if e.shape:
            return MatMul(_led_by(change, a), b)
        case Binary("*" | "/" as op, a, b):
            return Binary(op, _led_by(change, a), b)
    return change(e)


def fraction(
    number: sp.Rational, powers: Powers, spelt: Callable[[sp.Expr], Expr], last: Expr | None = None
) -> Expr:
    def factors(size: int, sign: int) -> list[Expr]:
        own = [(spelt(base), abs(k)) for base, k in powers if k * sign > 0]
        return [whole(size)] * (size != 1) + [e if k == 1 else power(e, whole(k)) for e, k in own]

    above, below = factors(abs(number.p), 1), factors(number.q, -1)
    top = reduce(times, above) if above else None
    if last and top:
        front = top
        top = _led_by(lambda e: times(front, e), last)
    top = top or last or UNITY
    top = _led_by(Negative, top) if number < 0 else top
    return over(top, reduce(times, below)) if below else top


def _multiplied(powers: Powers) -> sp.Expr:
    return sp.Mul(*(base**k for base, k in powers))


def _entrywise(number: sp.Rational, powers: Powers, keys: Keys) -> Expr:
    def spelt(base: sp.Expr) -> Expr:
        if not isinstance(base, Cell):
            ways = [summed(_broadcast(addend, keys) for addend in addends(base))]
            if len(keys_of(base)) == 2:
                ways.append(Transpose(summed(_broadcast(a, keys[::-1]) for a in addends(base))))
            return min(ways, key=lambda way: len(plain(way)))
        array = squeezed(base.array)
        if len(set(base.keys)) < len(base.keys):
            return apply("diag", array)
        return transposed(array) if len(base.keys) == 2 and base.keys != keys else array

    return fraction(number, powers, spelt)


def scaled(number: sp.Rational, scalars: Powers, e: Expr) -> Expr:
    return fraction(number, scalars, lambda base: _entrywise(sp.S.One, [(base, 1)], ()), e)


def _matrix(powers: Powers, keys: Keys) -> Expr:
    i, j = keys

    def having(*wanted: object) -> Powers:
        return [pair for pair in powers if keys_of(pair[0]) == set(wanted)]

    if any(isinstance(base, Cell) and base.is_delta for base, _ in powers):
        diagonal = relabelled(_multiplied(powers), {j: i})
        return Identity(i.dim) if diagonal == 1 else apply("diag", array_of(diagonal, (i,)))
    rows, columns = (_entrywise(sp.S.One, having(k), (k,)) if having(k) else None for k in keys)
    if not having(i, j):
        return apply("outer", rows or Filled(1, (i.dim,)), columns or Filled(1, (j.dim,)))
    middle = chain(_entrywise(sp.S.One, having(i, j), keys))
    before, after = ([apply("diag", v)] if v else [] for v in (rows, columns))
    return product(before + middle + after)


def _broadcast(body: sp.Expr, keys: Keys) -> Expr:
    """An array that NumPy would stretch to the shape of `keys`."""
    if body == 0:
        return NOUGHT
    number, powers = split(body)
    own = tuple(k for k in keys if k in keys_of(body))
    if len(own) > 2:
        raise Unsupported(THREE_AXES)
    if (
        len(own) == 2
        and len({keys_of(base) for base, _ in powers} - {frozenset()})
        + any(isinstance(base, Cell) and base.is_delta for base, _ in powers)
        > 1
    ):
        scalars = [pair for pair in powers if not keys_of(pair[0])]
        return scaled(number, scalars, _matrix([p for p in powers if p not in scalars], own))
    if len(powers) > 1 or number != 1:
        arrays = [pair for pair in powers if keys_of(pair[0])]
        if len(arrays) == 1 and arrays[0][1] == 1:
            scalars = [pair for pair in powers if pair not in arrays]
            return scaled(number, scalars, _broadcast(arrays[0][0], keys))
    e = _entrywise(number, powers, own)
    return Entry(e, (":", None)) if len(keys) == 2 and own == keys[:1] else e


def array_of(body: sp.Expr, keys: Keys) -> Expr:
    """The array that has this entry."""
    shape = tuple(k.dim for k in keys)
    if len(keys) > 2:
        raise Unsupported(THREE_AXES)
    if keys_of(body) == set(keys):
        return _broadcast(body, keys)
    if body == 0:
        return Filled(0, shape)
    number, powers = split(body)
    scalars = [pair for pair in powers if not keys_of(pair[0])]
    arrays = [pair for pair in powers if pair not in scalars]
    return scaled(number, scalars, _matrix(arrays, keys) if arrays else Filled(1, shape))


def scalar_and_array(body: sp.Expr, keys: Keys) -> tuple[Callable[[Expr], Expr], Expr | None]:
    """What the factors without an index do to a formula, and the array of all the others."""
    number, powers = split(body)
    arrays = [pair for pair in powers if keys_of(pair[0])]
    scale = partial(scaled, number, [pair for pair in powers if pair not in arrays])
    return scale, array_of(_multiplied(arrays), keys) if keys else None
