"""Gives each inverse and determinant of a claim its letter, shared by matrices that are equal."""

from collections.abc import Callable, Sequence
from itertools import count

import sympy as sp

from logitbook.calculus.formula import (
    Applied,
    Binary,
    Expr,
    Inverse,
    Marked,
    MatMul,
    Named,
    Negative,
    Symbol,
    Transpose,
)

from .atoms import SYMMETRIC, Exp, Unsupported
from .decide import has_sign, is_zero
from .definiteness import Definite, Forms
from .matrices import Letters, Moving
from .signs import ANY, NONZERO, POSITIVE
from .sums import Kronecker, dim_of, free, fresh, size, substitute, total

Position = tuple[sp.Expr, ...]
Entries = Callable[[Expr, Position], sp.Expr]
_serial = count()


class Inversion:
    def __init__(self, at_rest: Entries) -> None:
        self.forms = Forms(at_rest)
        self.known: list[Letters] = []
        self._determinants: dict[Letters, sp.Expr] = {}

    def occurs_in(self, e: sp.Expr) -> bool:
        return any(e.has(letters.inverse) for letters in self.known)

    def of(
        self,
        matrix: Expr,
        position: Position,
        entry: Entries,
        moving: Callable[[sp.Expr], tuple[sp.Symbol, ...]],
        nudged: Sequence[Symbol],
        as_written: bool,
    ) -> sp.Expr:
        """An entry of the inverse, which exists, or with no position the determinant."""
        dim = matrix.shape[0].name

        def of(part: Expr, *at: sp.Expr) -> sp.Expr:
            return self.of(part, at, entry, moving, nudged, as_written)

        match matrix:
            case Named(definition=inner) if matrix not in nudged:
                return of(inner, *position)
            case Marked(inner) | Applied(meaning=inner):
                return of(inner, *position)
            case Transpose(inner):
                return of(inner, *position[::-1])
            case Inverse(inner):
                return entry(inner, position) if position else 1 / of(inner)
            case Negative(inner) if position:
                return -of(inner, *position)
            case MatMul(a, b) if a.shape == b.shape == matrix.shape:
                if not position:
                    return of(a) * of(b)
                k = fresh(dim)
                return total(of(b, position[0], k) * of(a, k, position[1]), k)
            case Binary("*" | "/" as op, a, b) if not b.shape or (op == "*" and not a.shape):
                number, inner = (a, b) if b.shape else (b, a)
                c = entry(number, ()) ** (1 if op == "*" else -1)
                if position:
                    return of(inner, *position) / c
                if has_sign(substitute(c, dict.fromkeys(moving(c), sp.S.Zero)), POSITIVE, False):
                    return Exp(size(dim) * sp.log(c)) * of(inner)

        i, j = fresh(dim), fresh(dim)
        a = entry(matrix, (i, j))
        resting = substitute(a, dict.fromkeys(nudges := moving(a), sp.S.Zero))
        if is_zero(a * (1 - Kronecker(i, j)), binary=False):
            if position:
                return Kronecker(*position) / entry(matrix, position[:1] * 2)
            if has_sign(substitute(resting, {j: i}), POSITIVE, binary=False):
                return Exp(total(sp.log(substitute(a, {j: i})), i))
        if any(":" in k.name for k in free(resting) - {i, j}):
            raise Unsupported("an inverse or a determinant that depends on an index")
        letters, order = self._letters(resting, i, j, matrix)

        def at_rest(*at: sp.Expr) -> sp.Expr:
            return (
                letters.inverse(*at[::order])
                if at
                else self._determinant(letters, matrix, as_written)
            )

        if not nudges:
            return at_rest(*position)
        members = {"matrix": a, "place": (i, j), "nudges": nudges, "at_rest": staticmethod(at_rest)}
        function = type(f"moving{next(_serial)}", (Moving,), members)
        function.inverse = function  # type: ignore[attr-defined]
        return function(*position, *nudges)

    def _letters(self, a: sp.Expr, i: sp.Symbol, j: sp.Symbol, matrix: Expr) -> tuple[Letters, int]:
        """With −1 if they are those of the transpose."""
        for letters in self.known:
            if dim_of(letters.i) == dim_of(i):
                for order in (1, -1):
                    if is_zero(a - letters.entry(*(i, j)[::order]), binary=False):
                        return letters, order
        symmetric = is_zero(a - substitute(a, {i: j, j: i}), binary=False)
        place = len(self.known)
        extra = SYMMETRIC if symmetric else {}
        inverse = sp.Function(f"inverse{place}", real=True, matrix=matrix, **extra)
        self.known.append(Letters(a, i, j, inverse))
        return self.known[-1], 1

    def _determinant(self, letters: Letters, matrix: Expr, as_written: bool) -> sp.Expr:
        if letters not in self._determinants:
            signs = ANY
            if as_written and self.forms.invertible(matrix):
                signs = POSITIVE if self.forms.definite(matrix) is Definite.POSITIVE else NONZERO
            name = f"determinant{self.known.index(letters)}"
            self._determinants[letters] = sp.Function(name, real=True, matrix=matrix, signs=signs)()
        return self._determinants[letters]
