"""Turns a formula into a SymPy expression for one generic entry, and has SymPy differentiate it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
    At,
    Binary,
    Call,
    Condition,
    Constant,
    Delta,
    Derivative,
    Diag,
    Dim,
    Domain,
    Entry,
    Expr,
    Filled,
    Identity,
    Index,
    Inverse,
    Marked,
    MatMul,
    Named,
    Negative,
    Product,
    Shape,
    Size,
    Sum,
    Symbol,
    Tabulated,
    Transpose,
    Variable,
    rational,
)

from .atoms import (
    Exp,
    Magnitude,
    Phi,
    Unsupported,
    density,
    entry_of,
    smooth,
)
from .decide import is_zero
from .inverses import inverted
from .normal_form import tidied
from .sums import (
    Kronecker,
    dim_of,
    free,
    fresh,
    index,
    size,
    substitute,
    total,
)

Position = tuple[sp.Expr, ...]
"""An index for each axis. On an axis of length 1 it is 0."""


@dataclass(frozen=True)
class Nudge:
    """One entry of a symbol has t added to it. A derivative is d/dt at t = 0."""

    symbol: Symbol
    position: Position
    t: sp.Symbol


@dataclass(frozen=True)
class Scope:
    indices: Mapping[Index, sp.Expr] = field(default_factory=dict)
    values: Mapping[Variable, Callable[[Position], sp.Expr]] = field(default_factory=dict)
    nudges: tuple[Nudge, ...] = ()

    def index(self, key: Index | int) -> sp.Expr:
        if isinstance(key, int):
            return sp.Integer(key)
        return self.indices.get(key, index(key.dim.name, key.name))

    def binding(self, indices: Mapping[Index, sp.Expr]) -> Scope:
        return replace(self, indices={**self.indices, **indices})

    def moves(self, e: sp.Expr) -> bool:
        return any(nudge.t in free(e) for nudge in self.nudges)


@dataclass(frozen=True)
class Need:
    """A condition met on the way, and the generic entry that must satisfy it, if there is one."""

    condition: Condition
    entry: sp.Expr | None
    as_written: bool
    """No variable in it had been given another value, so a stated condition can cover it."""


@dataclass(frozen=True)
class UnknownInverse:
    shape: Shape
    generic: sp.Expr
    position: Position
    letter: Callable[..., sp.Expr]
    symmetric: bool

    def matrix(self, *at: sp.Expr) -> sp.Expr:
        return substitute(self.generic, dict(zip(self.position, at, strict=True)))

    def entry(self, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        return (self.letter(i, j) + self.letter(j, i)) / 2 if self.symmetric else self.letter(i, j)


def anywhere(dim: Dim) -> sp.Expr:
    return sp.S.Zero if dim == ONE else fresh(dim.name)


def fitted(position: Position, shape: Shape) -> Position:
    """The position in an operand of `shape` that is broadcast to `position`."""
    tail = position[len(position) - len(shape) :]
    return tuple(sp.S.Zero if dim == ONE else k for k, dim in zip(tail, shape, strict=True))


def without_ones(position: Position, shape: Shape) -> Position:
    return tuple(k for k, dim in zip(position, shape, strict=True) if dim != ONE)


def inside(e: Entry, position: Position, scope: Scope) -> Position:
    outer, inner = iter(position), []
    for key in e.keys:
        if key is None:
            next(outer)
        else:
            inner.append(next(outer) if key == ":" else scope.index(key))
    return tuple(inner)


def locate(e: Expr, position: Position, scope: Scope) -> tuple[Symbol, Position]:
    match e:
        case Transpose(operand):
            return locate(operand, position[::-1], scope)
        case Marked(operand):
            return locate(operand, position, scope)
        case Entry(array):
            return locate(array, inside(e, position, scope), scope)
    assert isinstance(e, Symbol)
    return e, position


def variable_entry(v: Variable, position: Position) -> sp.Expr:
    """A constrained array is written through a free one that reaches all its values."""
    at = without_ones(position, v.shape)
    if v.domain == Domain.SYMMETRIC:
        return (entry_of(v, *at) + entry_of(v, *at[::-1])) / 2
    if v.domain == Domain.SUMS_TO_ONE:
        k = fresh(next(dim.name for dim in reversed(v.shape) if dim != ONE))
        return entry_of(v, *at) + (1 - total(entry_of(v, *at[:-1], k), k)) / size(dim_of(k))
    return entry_of(v, *at)


class Lowering:
    """Lowers the formulas of one claim, and collects what they need in order to be defined."""

    def __init__(self, *, multiply_inverses: bool = True) -> None:
        """Products with an unknown inverse are long, and tell nothing about the conditions."""
        self._multiply_inverses = multiply_inverses
        self.needs: dict[Need, None] = {}
        self._inverses: list[UnknownInverse] = []

    @property
    def has_unknown_inverse(self) -> bool:
        return bool(self._inverses)

    def entry(self, e: Expr, position: Position, scope: Scope) -> sp.Expr:
        def part(operand: Expr) -> sp.Expr:
            return self.entry(operand, fitted(position, operand.shape), scope)

        match e:
            case Constant(value) | Filled(value):
                return sp.Rational(value.numerator, value.denominator)
            case Size(dim):
                return size(dim.name)
            case Symbol():
                return self.symbol(e, position, scope)
            case Identity():
                return Kronecker(*position)
            case Delta(i, j):
                return Kronecker(scope.index(i), scope.index(j))
            case Negative(operand):
                return -part(operand)
            case Marked(operand):
                return part(operand)
            case Binary(_, left, right):
                return self.arithmetic(e, part(left), part(right), scope)
            case MatMul(left, right):
                rows = len(left.shape) - 1
                at = position or (sp.S.Zero,) * (rows + len(right.shape) - 1)
                k = anywhere(right.shape[0])
                a = self.entry(left, (*at[:rows], k), scope)
                b = self.entry(right, (k, *at[rows:]), scope)
                if not self._multiply_inverses and any(
                    (a * b).has(known.letter) for known in self._inverses
                ):
                    return sp.Dummy("product", real=True)
                return a * b if k == 0 else total(a * b, k)
            case Transpose(operand):
                return self.entry(operand, position[::-1], scope)
            case Inverse(operand):
                return self.inverse(operand, position, scope)
            case Diag(operand):
                at = fitted(position[:1] * len(operand.shape), operand.shape)
                on_diagonal = Kronecker(*position) if len(position) == 2 else 1
                return on_diagonal * self.entry(operand, at, scope)
            case Call(_, arguments):
                return self.call(e, [part(argument) for argument in arguments], scope)
            case Entry(array):
                return self.entry(array, inside(e, position, scope), scope)
            case Tabulated(indices, body):
                return self.entry(
                    body, (), scope.binding(dict(zip(indices, position, strict=False)))
                )
            case Sum(bound, body) | Product(bound, body):
                k = fresh(bound.dim.name)
                term = self.entry(body, position, scope.binding({bound: k}))
                if isinstance(e, Sum):
                    return total(term, k)
                self.need(Condition("positive", body), term, scope)
                return Exp(total(sp.log(term), k))
            case Derivative():
                symbol, at = locate(e.by[-1], fitted(position, e.by[-1].shape), scope)
                nudge = Nudge(symbol, at, sp.Dummy("t", real=True))
                moved = replace(scope, nudges=(*scope.nudges, nudge))
                top = self.entry(e.inner, fitted(position, e.inner.shape), moved)
                return tidied(substitute(top.diff(nudge.t), {nudge.t: sp.S.Zero}))
            case At(body, variable, new):
                values = {**scope.values, variable: lambda at: self.entry(new, at, scope)}
                nudges = tuple(nudge for nudge in scope.nudges if nudge.symbol != variable)
                return self.entry(body, position, Scope(scope.indices, values, nudges))
        raise TypeError(e)

    def need(self, condition: Condition, entry: sp.Expr | None, scope: Scope) -> None:
        if entry is not None:
            entry = substitute(entry, {nudge.t: sp.S.Zero for nudge in scope.nudges})
        self.needs[Need(condition, entry, not scope.values)] = None

    def symbol(self, e: Symbol, position: Position, scope: Scope) -> sp.Expr:
        if isinstance(e, Named) and not (scope.values or scope.nudges or inverted(e)):
            at, value, needs = _generic_entry(e)
            self.needs.update(needs)
            return substitute(
                value, {k: new for k, new in zip(at, position, strict=True) if k != 0}
            )
        if isinstance(e, Named):
            value = self.entry(e.definition, position, scope)
        else:
            assert isinstance(e, Variable)
            value = scope.values[e](position) if e in scope.values else variable_entry(e, position)
        for nudge in scope.nudges:
            if nudge.symbol == e:
                value += nudge.t * sp.Mul(*map(Kronecker, position, nudge.position))
        return value

    def arithmetic(self, e: Binary, a: sp.Expr, b: sp.Expr, scope: Scope) -> sp.Expr:
        match e.op:
            case "+":
                return a + b
            case "-":
                return a - b
            case "*":
                return a * b
            case "/":
                self.need(Condition("nonzero", e.right), b, scope)
                return a / b
        power = rational(e.right)
        if power is not None and power.denominator == 1:
            if power < 0:
                self.need(Condition("nonzero", e.left), a, scope)
        elif power is not None and power > 0 and not scope.moves(a):
            self.need(Condition("nonnegative", e.left), a, scope)
        else:
            self.need(Condition("positive", e.left), a, scope)
        return a**b

    def call(self, e: Call, arguments: list[sp.Expr], scope: Scope) -> sp.Expr:
        f, (a, *rest) = e.function, arguments
        if f.order and (f.primitive or f.body):
            t = sp.Dummy("t", real=True)
            moved = replace(scope, nudges=(*scope.nudges, Nudge(Symbol("", "", ""), (), t)))
            lower = Call(replace(f, order=f.order - 1), e.arguments)
            return substitute(self.call(lower, [a + t, *rest], moved).diff(t), {t: sp.S.Zero})
        if f.body:
            given = zip(f.parameters, arguments, strict=True)
            values = {parameter: _constant(value) for parameter, value in given}
            return self.entry(f.body, (), Scope({}, values, scope.nudges))
        if not f.primitive:
            return smooth(replace(f, order=0))(f.order, *arguments)
        if f.name == "ln":
            self.need(Condition("positive", e.arguments[0]), a, scope)
        if f.name == "abs" and scope.moves(a):
            self.need(Condition("nonzero", e.arguments[0]), a, scope)
        return {"exp": Exp, "ln": sp.log, "abs": Magnitude, "Phi": Phi, "phi": density}[f.name](a)

    def inverse(self, matrix: Expr, position: Position, scope: Scope) -> sp.Expr:
        """Only a diagonal matrix has an inverse that can be written entry by entry.

        Any other is an unknown, shared by matrices that are proved equal.
        """
        i, j = anywhere(matrix.shape[0]), anywhere(matrix.shape[0])
        a = self.entry(matrix, (i, j), scope)
        if is_zero(a * (1 - Kronecker(i, j)), binary=False):
            pivot = self.entry(matrix, position[:1] * 2, scope)
            self.need(Condition("invertible", matrix), pivot, scope)
            return Kronecker(*position) / pivot

        self.need(Condition("invertible", matrix), None, scope)
        if scope.moves(a) or any(":" in k.name for k in free(a) - {i, j}):
            raise Unsupported("an inverse that is differentiated, or that depends on an index")
        for known in self._inverses:
            if known.shape == matrix.shape:
                if is_zero(a - known.matrix(i, j), binary=False):
                    return known.entry(*position)
                if is_zero(a - known.matrix(j, i), binary=False):
                    return known.entry(*position[::-1])
        letter = sp.Function(f"inverse{len(self._inverses)}", real=True, matrix=matrix)
        symmetric = is_zero(a - substitute(a, {i: j, j: i}), binary=False)
        self._inverses.append(UnknownInverse(matrix.shape, a, (i, j), letter, symmetric))
        return self._inverses[-1].entry(*position)


@lru_cache(maxsize=512)
def _generic_entry(e: Named) -> tuple[Position, sp.Expr, dict[Need, None]]:
    """A page uses H in step after step, and it need be differentiated only once."""
    lowering, position = Lowering(), tuple(map(anywhere, e.shape))
    return position, lowering.entry(e.definition, position, Scope()), lowering.needs


def _constant(value: sp.Expr) -> Callable[[Position], sp.Expr]:
    return lambda _: value
