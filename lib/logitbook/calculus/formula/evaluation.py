"""Evaluates a formula on actual arrays, at high precision, with finite differences.

This shares nothing with the proof but the tree, so that a fault in one shows in the other.
"""

from __future__ import annotations

import operator
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from mpmath import mp
from numpy.typing import NDArray

from .expression import (
    Applied,
    At,
    Binary,
    Call,
    Condition,
    Constant,
    Delta,
    Derivative,
    Determinant,
    Diag,
    Entry,
    Expr,
    Filled,
    Function,
    Identity,
    Inverse,
    Marked,
    MatMul,
    Named,
    Negative,
    Pi,
    Product,
    Size,
    Sum,
    Symbol,
    Tabulated,
    Transpose,
    underlying,
)
from .shapes import Dim, Index, Shape
from .walks import parts, rational

Numbers = NDArray[np.object_]
Indices = Mapping[Index, int]
"""The value of each index, counted from zero."""


class Undefined(ArithmeticError):
    """The formula has no value at this point."""


def real(value: Fraction | int) -> Any:
    return mp.mpf(value.numerator) / value.denominator


def each(function: Any, *arrays: Any) -> Any:
    return np.frompyfunc(function, len(arrays), 1)(*arrays)


def step() -> Any:
    """Small enough that h² is negligible, large enough that three nested quotients keep digits."""
    return mp.ldexp(1, -mp.prec // 5)


def divide(a: Any, b: Any) -> Any:
    if b == 0:
        raise Undefined("a division by zero")
    return a / b


def power(a: Any, b: Any) -> Any:
    if a < 0 and not mp.isint(b):
        raise Undefined("a root of a negative number")
    return divide(1, a**-b) if b < 0 else a**b


def ln(a: Any) -> Any:
    if a <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return mp.log(a)


def invert(matrix: Numbers) -> Numbers:
    A = mp.matrix(matrix.tolist())
    try:
        inverse = A**-1
    except (ZeroDivisionError, TypeError):  # mpmath raises the second for a column of zeros
        raise Undefined("the inverse of a singular matrix") from None
    # Finite differences leave a singular Hessian only nearly singular.
    if max(mp.mnorm(A, 1), 1) * mp.mnorm(inverse, 1) > 1 / step():
        raise Undefined("the inverse of a singular matrix")
    return np.array(inverse.tolist(), dtype=object)


def determinant(matrix: Numbers) -> Any:
    try:
        return mp.mpf(mp.det(mp.matrix(matrix.tolist())))
    except TypeError:  # A column of zeros.
        return mp.zero


def stand_in(f: Function, a: Any, *rest: Any) -> Any:
    """For "any smooth function": an irregular one, different for each name."""
    tilt = mp.mpf(zlib.crc32(f.name.encode()) % 89) / 200
    tilt += sum(mp.atan(b + k) / (3 + k) for k, b in enumerate(rest))
    rates = (tilt + mp.mpf(3) / 7, tilt / 2 - mp.mpf(5) / 9)
    return sum(rate**f.order * mp.exp(rate * a) * (2 + k) for k, rate in enumerate(rates))


ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": divide, "**": power}
PRIMITIVES = {
    "exp": mp.exp,
    "ln": ln,
    "abs": abs,
    "sign": mp.sign,
    "sin": mp.sin,
    "cos": mp.cos,
    "Phi": mp.ncdf,
    "phi": mp.npdf,
}


@lru_cache(maxsize=1024)
def may_have_corner(e: Expr) -> bool:
    for part in parts(e):
        match part:
            case Call(Function("abs" | "sign", primitive=True)):
                return True
            case Call(Function(body=Expr() as body)) if may_have_corner(body):
                return True
            case Binary("**", _, exponent) if (rational(exponent) or Fraction(1, 2)) % 1:
                return True
    return False


def refuse_corner(behind: Any, here: Any, ahead: Any) -> None:
    """A central difference has a value at a corner, where there is no derivative."""
    h = step()
    if abs(ahead - 2 * here + behind) > mp.sqrt(h) * (abs(ahead - behind) + h * (1 + abs(here))):
        raise Undefined("a derivative at a corner")


@dataclass(frozen=True)
class Evaluator:
    """The values of formulas at one point, at mpmath's current precision."""

    sizes: Mapping[Dim, int]
    values: Mapping[Symbol, Any]
    shifts: Mapping[Symbol, Numbers] = field(default_factory=dict)
    """What finite differences have added to a variable or to a defined name."""
    met: list[Any] = field(default_factory=list)
    """Each value worked out, here or nearby. Their range shows what rounding may lose."""
    _known: dict[tuple[Any, ...], Any] = field(default_factory=dict)
    _neighbours: dict[tuple[Symbol, int, int], Evaluator] = field(default_factory=dict)

    def lengths(self, shape: Shape) -> tuple[int, ...]:
        return tuple(self.sizes.get(dim, 1) for dim in shape)

    def value(self, e: Expr, at: Indices) -> Any:
        """An mpmath number, or an array of them."""
        key = (e, *[at[k] for k in e.free])
        if (found := self._known.get(key)) is None:
            found = self._value(e, at)
            if e.shape:
                found = np.asarray(found, dtype=object).reshape(self.lengths(e.shape))
            elif isinstance(found, np.ndarray):
                found = found.item()
            self._known[key] = found
            self.met.append(found)
        return found

    def holds(self, condition: Condition, at: Indices) -> bool:
        try:
            a = self.value(condition.operand, at)
            if condition.kind == "invertible":
                return invert(a) is not None
        except Undefined:
            return False
        test = {"positive": operator.gt, "nonnegative": operator.ge, "nonzero": operator.ne}
        return bool(np.all(test[condition.kind](a, 0)))

    def _value(self, e: Expr, at: Indices) -> Any:
        match e:
            case Constant(value):
                return real(value)
            case Pi():
                return +mp.pi
            case Size(dim):
                return real(self.sizes[dim])
            case Symbol():
                return self.symbol(e)
            case Filled(value):
                return np.full(self.lengths(e.shape), real(value))
            case Identity(dim):
                return each(mp.mpf, np.eye(self.sizes[dim]))
            case Delta(i, j):
                return real(at[i] == (at[j] if isinstance(j, Index) else j - i.dim.first))
            case Negative(operand):
                return -self.value(operand, at)
            case Marked(operand) | Applied(meaning=operand):
                return self.value(operand, at)
            case Binary(op, left, right):
                a, b = self.value(left, at), self.value(right, at)
                return each(ARITHMETIC[op], a, b) if e.shape else ARITHMETIC[op](a, b)
            case MatMul(left, right):
                return self.value(left, at) @ self.value(right, at)
            case Transpose(operand):
                return np.transpose(self.value(operand, at))
            case Inverse(operand):
                return invert(self.value(operand, at))
            case Determinant(operand):
                return determinant(self.value(operand, at))
            case Diag(operand):
                a = self.value(operand, at)
                return np.diag(a.ravel()) + mp.zero if len(e.shape) == 2 else np.diag(a)
            case Call(f, arguments):
                values = (self.value(argument, at) for argument in arguments)
                return each(lambda *a: self.apply(f, f.order, *a), *values)
            case Entry(array):
                return np.asarray(self.value(array, at))[self.selection(e, at)]
            case Tabulated(indices, body):
                cells = np.ndindex(self.lengths(tuple(k.dim for k in indices)))
                places = ({**at, **dict(zip(indices, cell, strict=True))} for cell in cells)
                return [self.value(body, place) for place in places]
            case Sum(k, body) | Product(k, body):
                terms = np.array([self.value(body, {**at, k: n}) for n in range(self.sizes[k.dim])])
                return terms.sum(axis=0) if isinstance(e, Sum) else terms.prod(axis=0)
            case Derivative():
                return self.derivative(e, at)
            case At(body, variable, new):
                changed = {**self.values, variable: self.value(new, at)}
                shifts = {s: shift for s, shift in self.shifts.items() if s != variable}
                return Evaluator(self.sizes, changed, shifts, self.met).value(body, at)
        raise TypeError(e)

    def apply(self, f: Function, order: int, a: Any, *rest: Any) -> Any:
        if not f.primitive and f.body is None:
            return stand_in(f, a, *rest)
        if order:
            h = step()
            behind, here, ahead = (self.apply(f, order - 1, a + k * h, *rest) for k in (-1, 0, 1))
            if may_have_corner(Call(f, ())):
                refuse_corner(behind, here, ahead)
            return (ahead - behind) / (2 * h)
        if f.body is not None:
            values: dict[Symbol, Any] = dict(zip(f.parameters, (a, *rest), strict=True))
            return Evaluator({}, values, met=self.met).value(f.body, {})
        if f.name == "Phi":
            self.met.append(mp.npdf(a))  # About how near it is to 1.
        return PRIMITIVES[f.name](a)

    def symbol(self, e: Symbol) -> Any:
        if isinstance(e, Named) and e not in self.values:
            a = self.value(e.definition, {})
        else:
            a = self.values[e]
        return each(operator.add, a, self.shifts[e]) if e in self.shifts else a

    def selection(self, e: Entry, at: Indices) -> tuple[Any, ...]:
        axes = iter(e.array.shape)
        chosen: list[Any] = []
        for key in e.keys:
            first = 0 if key is None else next(axes).first
            if isinstance(key, Index):
                chosen.append(at[key])
            else:
                chosen.append(None if key is None else slice(None) if key == ":" else key - first)
        return tuple(chosen)

    def neighbour(self, symbol: Symbol, place: int, sign: int) -> Evaluator:
        if (symbol, place, sign) not in self._neighbours:
            shift = np.zeros(self.lengths(symbol.shape), dtype=object)
            shift.flat[place] = sign * step()
            shifts = {**self.shifts, symbol: shift + self.shifts.get(symbol, 0)}
            moved = replace(self, shifts=shifts, _known={}, _neighbours={})
            self._neighbours[symbol, place, sign] = moved
        return self._neighbours[symbol, place, sign]

    def derivative(self, e: Derivative, at: Indices) -> Any:
        symbol, inner = underlying(e.by[-1]), e.inner
        lengths = self.lengths(symbol.shape)
        # Numbering the symbol's entries shows where each lands in the denominator.
        numbered = np.arange(np.prod(lengths, dtype=int)).reshape(lengths)
        places = Evaluator(self.sizes, {symbol: numbered}).value(e.by[-1], at)
        result: Any = mp.zero
        for place in np.ravel(places):
            ahead, behind = (self.neighbour(symbol, place, s).value(inner, at) for s in (1, -1))
            if may_have_corner(inner):
                each(refuse_corner, behind, self.value(inner, at), ahead)
            slope = np.asarray((ahead - behind) / (2 * step()), dtype=object)
            result = np.where(np.equal(places, place), slope, np.asarray(result, dtype=object))
        return result
