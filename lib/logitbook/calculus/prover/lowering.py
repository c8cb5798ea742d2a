"""Turns a formula into a SymPy expression for one generic entry, and has SymPy differentiate it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import sympy as sp

from logitbook.calculus.formula import (
    ONE,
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
    Pi,
    Product,
    Shape,
    Size,
    Sum,
    Symbol,
    Tabulated,
    Transpose,
    Variable,
    rational,
    substituted,
    unwrapped,
)

from .atoms import (
    Cos,
    Exp,
    Magnitude,
    Phi,
    Sign,
    Sin,
    density,
    entry_of,
    smooth,
)
from .decide import is_zero
from .inverses import has_matrix_function
from .inversion import Inversion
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
    arguments: Mapping[Variable, Expr] = field(default_factory=dict)
    """Inside a function's body, what its parameters stand for."""

    def index(self, key: Index | int) -> sp.Expr:
        if isinstance(key, int):
            return sp.Integer(key)
        return self.indices.get(key, index(key.dim.name, key.name))

    def binding(self, indices: Mapping[Index, sp.Expr]) -> Scope:
        return replace(self, indices={**self.indices, **indices})

    def moving(self, e: sp.Expr) -> tuple[sp.Symbol, ...]:
        return tuple(nudge.t for nudge in self.nudges if nudge.t in free(e))


@dataclass(frozen=True)
class Need:
    """A condition met on the way, and the generic entry that must satisfy it, if there is one."""

    condition: Condition
    entry: sp.Expr | None
    as_written: bool
    """No variable in it had been given another value, so a stated condition can cover it."""
    in_function: bool = False
    corner: bool = False
    """It is that of |x| under one derivative, which may turn out to have no corner."""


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
    if v.domain == Domain.SUMS_TO_ONE:
        k = fresh(next(dim.name for dim in reversed(v.shape) if dim != ONE))
        return entry_of(v, *at) + (1 - total(entry_of(v, *at[:-1], k), k)) / size(dim_of(k))
    return entry_of(v, *at)


class Lowering:
    """Lowers the formulas of one claim, and collects what they need in order to be defined."""

    def __init__(self, nonzero: Sequence[Expr] = (), *, multiply_inverses: bool = True) -> None:
        """Products with an unknown inverse are long, and tell little about the conditions."""
        self._nonzero, self._multiply_inverses = nonzero, multiply_inverses
        self.needs: dict[Need, None] = {}
        self.inversion = Inversion(self.at_rest)

    def at_rest(self, e: Expr, position: Position) -> sp.Expr:
        """An entry for a question on the side, whose conditions are not the claim's."""
        aside = Lowering()
        aside.inversion = self.inversion
        return aside.entry(e, position, Scope())

    def entry(self, e: Expr, position: Position, scope: Scope) -> sp.Expr:
        def part(operand: Expr) -> sp.Expr:
            return self.entry(operand, fitted(position, operand.shape), scope)

        match e:
            case Constant(value) | Filled(value):
                return sp.Rational(value.numerator, value.denominator)
            case Pi():
                return sp.pi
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
            case Marked(operand) | Applied(meaning=operand):
                return part(operand)
            case Binary("**", base, exponent) if inner := _under_norm(base, exponent, scope):
                return part(inner) ** (part(exponent) / 2)
            case Binary(_, left, right):
                return self.arithmetic(e, part(left), part(right), scope)
            case MatMul(left, right):
                rows = len(left.shape) - 1
                at = position or (sp.S.Zero,) * (rows + len(right.shape) - 1)
                k = anywhere(right.shape[0])
                a = self.entry(left, (*at[:rows], k), scope)
                b = self.entry(right, (k, *at[rows:]), scope)
                if not (self._multiply_inverses or scope.nudges) and self.inversion.occurs_in(
                    a * b
                ):
                    return sp.Dummy("product", real=True)
                return a * b if k == 0 else total(a * b, k)
            case Transpose(operand):
                return self.entry(operand, position[::-1], scope)
            case Inverse(operand):
                return self.of_matrix(operand, position, scope)
            case Determinant(operand):
                return self.of_matrix(operand, (), scope)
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

    def need(
        self, condition: Condition, entry: sp.Expr | None, scope: Scope, corner: bool = False
    ) -> None:
        if entry is not None:
            entry = substitute(entry, {nudge.t: sp.S.Zero for nudge in scope.nudges})
        if scope.arguments:
            condition = Condition(condition.kind, substituted(condition.operand, scope.arguments))
        as_written = scope.values.keys() <= scope.arguments.keys()
        self.needs[Need(condition, entry, as_written, bool(scope.arguments), corner)] = None

    def symbol(self, e: Symbol, position: Position, scope: Scope) -> sp.Expr:
        if isinstance(e, Named) and not (
            scope.values or scope.nudges or self._nonzero or has_matrix_function(e)
        ):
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
        elif power is not None and power > 0 and not scope.moving(a):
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
            written = (
                substituted(a, scope.arguments) if scope.arguments else a for a in e.arguments
            )
            stand_for = dict(zip(f.parameters, written, strict=True))
            inner = Scope(
                {}, {**scope.values, **values}, scope.nudges, {**scope.arguments, **stand_for}
            )
            return self.entry(f.body, (), inner)
        if not f.primitive:
            return smooth(replace(f, order=0))(f.order, *arguments)
        if f.name == "ln":
            self.need(Condition("positive", e.arguments[0]), a, scope)
        if f.name in ("abs", "sign") and scope.moving(a):
            corner = f.name == "abs" and len(scope.nudges) == 1
            self.need(Condition("nonzero", e.arguments[0]), a, scope, corner)
        if f.name == "sign" and not scope.values and self.is_nonzero(e.arguments[0]):
            return a / Magnitude(a)
        return PRIMITIVES[f.name](a)

    def is_nonzero(self, e: Expr) -> bool:
        """By a condition under which the claim is made."""
        at = tuple(map(anywhere, e.shape))
        squares = (
            self.at_rest(other, at) ** 2 for other in self._nonzero if other.shape == e.shape
        )
        return any(is_zero(self.at_rest(e, at) ** 2 - square, binary=False) for square in squares)

    def of_matrix(self, matrix: Expr, position: Position, scope: Scope) -> sp.Expr:
        """An entry of its inverse or, with no position, its determinant."""
        if matrix.shape[0] == ONE:
            return self.entry(matrix, (sp.S.Zero,) * 2, scope) ** (-1 if position else 1)
        i, j = anywhere(matrix.shape[0]), anywhere(matrix.shape[0])
        a = self.entry(matrix, (i, j), scope)
        is_diagonal = is_zero(a * (1 - Kronecker(i, j)), binary=False)
        if position or scope.moving(a):
            pivot = substitute(a, {j: i}) if is_diagonal else None
            self.need(Condition("invertible", matrix), pivot, scope)
        if position and is_diagonal:
            return Kronecker(*position) / self.entry(matrix, position[:1] * 2, scope)
        nudged = [nudge.symbol for nudge in scope.nudges]
        return self.inversion.of(
            matrix,
            position,
            lambda e, at: self.entry(e, at, scope),
            scope.moving,
            nudged,
            not scope.values,
        )


PRIMITIVES = {
    "exp": Exp,
    "ln": sp.log,
    "abs": Magnitude,
    "sign": Sign,
    "sin": Sin,
    "cos": Cos,
    "Phi": Phi,
    "phi": density,
}


def _under_norm(base: Expr, exponent: Expr, scope: Scope) -> Expr | None:
    """The sum of squares, if this power of a norm is smooth enough at 0 for the derivatives."""
    power, root = rational(exponent), unwrapped(base)
    while isinstance(base, Named) and all(nudge.symbol != base for nudge in scope.nudges):
        base = base.definition
    if not (isinstance(base, Applied) and base.word.name == "norm" and isinstance(root, Call)):
        return None
    smooth_enough = power and power > 0 and (power % 2 == 0 or power >= 2 * len(scope.nudges))
    return root.arguments[0] if smooth_enough else None


@lru_cache(maxsize=512)
def _generic_entry(e: Named) -> tuple[Position, sp.Expr, dict[Need, None]]:
    """A page uses H in step after step, and it need be differentiated only once."""
    lowering, position = Lowering(), tuple(map(anywhere, e.shape))
    return position, lowering.entry(e.definition, position, Scope()), lowering.needs


def _constant(value: sp.Expr) -> Callable[[Position], sp.Expr]:
    return lambda _: value
