"""Writes sums of products of entries as a formula with indices, to be shown and proved."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import sympy as sp

from logitbook.calculus.formula import (
    NOUGHT,
    Applied,
    Delta,
    Entry,
    Expr,
    Filled,
    Identity,
    Index,
    Negative,
    Sum,
    Transpose,
    Word,
    rebuilt,
    times,
)

from .algebra import addends, split
from .arrays import fraction, whole
from .chains import summed
from .opening import fitted, placed
from .terms import Cell, Keys, Term, cells, keys_of
from .vectorising import is_entrywise

Spelling = Callable[[Cell], Expr]


def entry(array: Expr, keys: Keys) -> Expr:
    """With the indices on the letters, as far as they go without a sum."""
    at = placed(keys, array.shape)

    def part(operand: Expr) -> Expr:
        return entry(operand, tuple(k for k in fitted(at, operand.shape) if k))

    match array:
        case _ if not array.shape:
            return array
        case Filled(value):
            return whole(value)
        case Identity() if len(keys) == 2:
            return Delta(*keys)
        case Applied(Word("diag"), (matrix,)) if len(keys) == 1:
            return entry(matrix, keys * 2)
        case Transpose(operand):
            return entry(operand, keys[::-1])
        case Entry(inner, own) if all(key in (":", None) for key in own):
            return entry(inner, keys)
        case _ if is_entrywise(array) or isinstance(array, Negative):
            return rebuilt(array, part)
    return Entry(array, tuple(k or 0 for k in at))


def _plainly(c: Cell) -> Expr:
    return entry(c.array, c.keys)


def _along(own: frozenset[Index], bound: Keys, every: frozenset[Index]) -> float:
    """A factor's place in a product such as x_j A_jk x_k, in which neighbours share an index."""
    free = sorted(every - set(bound), key=lambda k: k.name)
    order = [*free[:1], *bound, *free[1:]]
    return sum(map(order.index, own)) / len(own)


def written(
    body: sp.Expr, bound: Keys = (), spelt: Spelling = _plainly, last: Expr | None = None
) -> Expr:
    """Σ body · last, with the factors that have no index of the sum before it."""

    def base_of(base: sp.Expr) -> Expr:
        if isinstance(base, Cell):
            return spelt(base)
        return summed(written(addend, (), spelt) for addend in addends(base))

    if body == 0:
        return NOUGHT
    number, powers = split(body)
    moving = [p for p in powers if any(c.is_differential for c in cells(p[0]))]
    inside = [p for p in powers if bound and keys_of(p[0]) and p not in moving]
    inside.sort(key=lambda p: _along(keys_of(p[0]), bound, keys_of(body)))
    before = [p for p in powers if p not in inside + moving]
    last = fraction(sp.S.One, moving, base_of, last) if moving else last
    if bound:
        e = _times(sp.S.One, inside, base_of, last)
        for k in reversed(bound):
            e = Sum(k, e)
        last = e
    return _times(number, before, base_of, last)


def _times(
    number: sp.Rational,
    powers: list[tuple[sp.Expr, int]],
    spelt: Callable[[sp.Expr], Expr],
    last: Expr | None,
) -> Expr:
    """A sum or a derivative stands beside a fraction, and not on top of it."""
    if last and (number.q != 1 or any(k < 0 for _, k in powers)):
        return times(fraction(number, powers, spelt), last)
    return fraction(number, powers, spelt, last)


def in_entries(terms: Sequence[Term], spelt: Spelling = _plainly) -> Expr:
    """Terms with the same indices share their sum signs."""
    groups: dict[Keys, sp.Expr] = defaultdict(lambda: sp.S.Zero)
    for body, bound in terms:
        groups[bound] += body
    found = [
        written(sp.factor_terms(body, clear=False) if bound else body, bound, spelt)
        for bound, body in groups.items()
        if body != 0
    ]
    return summed(found) if found else NOUGHT
