"""Cancels an inverse against a neighbour that is proved equal to its matrix, however written."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import NamedTuple

from logitbook.calculus.formula import (
    Applied,
    At,
    Binary,
    Constant,
    Derivative,
    Determinant,
    Entry,
    Expr,
    Identity,
    Inverse,
    Marked,
    MatMul,
    Named,
    Negative,
    Transpose,
    long_axes,
    parts,
    rebuilt,
    squeezed,
)

Equal = Callable[[Expr, Expr], bool]
UNIT = Constant(Fraction(1))


class Word(NamedTuple):
    """Numbers times a chain of matrices. A 1-D vector counts as a column."""

    numbers: tuple[Expr, ...]
    matrices: tuple[Expr, ...]

    def times(self, number: Expr) -> "Word":
        return Word((*self.numbers, number), self.matrices)

    def transposed(self) -> "Word":
        return Word(self.numbers, tuple(map(_transposed, reversed(self.matrices))))

    def formula(self) -> Expr:
        numbers, chain = list(self.numbers), None
        for matrix in self.matrices:
            chain = matrix if chain is None else MatMul(chain, matrix)
            if not chain.shape:
                numbers.append(chain)
                chain = None
        return reduce(lambda e, number: Binary("*", number, e), numbers, chain or UNIT)


def inverted(*roots: Expr) -> list[Expr]:
    return [e.operand for e in parts(*roots) if isinstance(e, Inverse)]


def has_matrix_function(e: Expr) -> bool:
    return any(isinstance(part, Inverse | Determinant) for part in parts(e))


def _transposed(matrix: Expr) -> Expr:
    if isinstance(matrix, Inverse):
        return Inverse(_transposed(matrix.operand))
    return matrix.operand if isinstance(matrix, Transpose) else Transpose(matrix)


def _words(e: Expr) -> list[Word]:
    """`e` multiplied out, as far as that may bring a matrix next to an inverse."""
    match e:
        case Named(definition=inner) | Applied(meaning=inner) if inverted(inner):
            return _words(inner)
        case Marked(inner):
            return _words(inner)
        case Negative(operand):
            return [word.times(Negative(UNIT)) for word in _words(operand)]
        case Binary("+" | "-" as op, a, b) if a.shape == b.shape and inverted(e):
            return _words(a) + _words(b if op == "+" else Negative(b))
        case Binary("*", a, b) if not (a.shape and b.shape):
            number, array = (b, a) if a.shape else (a, b)
            return [word.times(number) for word in _words(array)]
        case Binary("/", a, b) if not b.shape:
            return [word.times(Binary("/", UNIT, b)) for word in _words(a)]
        case Transpose(operand) if len(e.shape) == 2:
            return [word.transposed() for word in _words(operand)]
        case Inverse(operand) if len(own := _words(operand)) == 1 and own[0].numbers:
            numbers = tuple(Binary("/", UNIT, number) for number in own[0].numbers)
            return [Word(numbers, (Inverse(Word((), own[0].matrices).formula()),))]
        case MatMul(a, b):
            if len(a.shape) == 1:  # v @ B is Bᵀv
                pairs = product([word.transposed() for word in _words(b)], _words(a))
            else:
                pairs = product(_words(a), _words(b))
            return [Word(u.numbers + v.numbers, u.matrices + v.matrices) for u, v in pairs]
    return [Word((), (Entry(e, (":", None)) if len(e.shape) == 1 else e,))]


def _shortened(chain: tuple[Expr, ...], equal: Equal) -> tuple[Expr, ...]:
    for k, inverse in enumerate(chain):
        if not isinstance(inverse, Inverse):
            continue
        runs = [(first, k) for first in range(k)]
        runs += [(k + 1, last + 1) for last in range(k + 1, len(chain))]
        for start, end in sorted(runs, key=lambda run: run[1] - run[0]):
            if (chain[start].shape[0], chain[end - 1].shape[1]) != inverse.shape:
                continue
            if equal(Word((), chain[start:end]).formula(), inverse.operand):
                rest = chain[: min(start, k)] + chain[max(end, k + 1) :]
                return _shortened(rest, equal) or (Identity(inverse.shape[0]),)
    return chain


def _put_in(e: At) -> Expr | None:
    """The body with the value written for the variable, unless a derivative has to come first."""
    if any(
        isinstance(part, Derivative | At) and e.variable in parts(part) for part in parts(e.body)
    ):
        return None

    def written(part: Expr) -> Expr:
        if e.variable not in parts(part):
            return part
        if isinstance(part, Named):
            return written(part.definition)
        return e.value if part == e.variable else rebuilt(part, written)

    return written(e.body)


def cancelled(e: Expr, equal: Equal) -> Expr:
    """`e` without any inverse that stands next to a matrix `equal` to the one inverted."""
    # Under a derivative, equal matrices may move differently.
    if isinstance(e, Derivative) or not inverted(e):
        return e
    if isinstance(e, Named):
        return cancelled(e.definition, equal)
    if isinstance(e, Applied):
        return cancelled(e.meaning, equal)
    if isinstance(e, At) and inverted(e.value) and not e.value.free and (plain := _put_in(e)):
        return cancelled(plain, equal)
    if not isinstance(e, MatMul):
        return rebuilt(e, lambda child: cancelled(child, equal))
    terms = [
        Word(
            tuple(cancelled(number, equal) for number in word.numbers),
            tuple(cancelled(matrix, equal) for matrix in _shortened(word.matrices, equal)),
        ).formula()
        for word in _words(e)
    ]
    result = reduce(lambda a, b: Binary("+", a, b), terms)
    if e.shape and not long_axes(e.shape):
        return Entry(squeezed(result), (None,) * len(e.shape))
    return Entry(result, (":", 0)) if len(e.shape) == 1 else result
