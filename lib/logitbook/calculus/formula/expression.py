"""The immutable tree that holds a formula exactly as it was written.

Nothing is simplified here. Three passes share the tree and nothing else: typesetting, lowering to
SymPy, and evaluation. Shapes are worked out on demand, so a formula in which they clash still has a
tree, for a hint to repair.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from .shapes import (
    ONE,
    Dim,
    Index,
    Shape,
    ShapeError,
    broadcast,
    describe,
    long_axes,
    product as product_shape,
    quotient as quotient_shape,
    square,
)


class Domain(StrEnum):
    """The values that a variable may take."""

    REAL = "real"
    POSITIVE = "positive"
    NONZERO = "nonzero"
    UNIT = "unit"
    """Strictly between 0 and 1."""
    BINARY = "binary"
    SIGN = "sign"
    COUNT = "count"
    ONE_HOT = "one-hot"
    SYMMETRIC = "symmetric"
    INVERTIBLE = "invertible"
    DEFINITE = "positive definite"
    SUMS_TO_ONE = "sums_to_one"
    """A vector, or each row of a matrix, adds up to 1."""


DISCRETE = (Domain.BINARY, Domain.SIGN, Domain.COUNT, Domain.ONE_HOT)


@dataclass(frozen=True, eq=False)
class Expr:
    """A node. Two nodes are equal when they are written alike."""

    @cached_property
    def shape(self) -> Shape:
        return self._shape()

    def _shape(self) -> Shape:
        return ()

    @cached_property
    def free(self) -> tuple[Index, ...]:
        """The indices that no sum, product or table binds."""
        inner = free_indices(*children(self))
        match self:
            case Applied(meaning=meaning):
                return meaning.free
            case Entry(_, keys):
                inner += [key for key in keys if isinstance(key, Index)]
            case Delta(i, j):
                inner += [key for key in (i, j) if isinstance(key, Index)]
            case Sum(index) | Product(index):
                inner = [other for other in inner if other != index]
            case Tabulated(indices):
                inner = [other for other in inner if other not in indices]
        return tuple(dict.fromkeys(inner))

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return (type(self), *(getattr(self, f.name) for f in fields(self)))

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """Without the cached hash, which differs from one process to the next."""
        return {f.name: getattr(self, f.name) for f in fields(self)}

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Expr) and self._key == other._key)


@dataclass(frozen=True, eq=False)
class Constant(Expr):
    value: Fraction


@dataclass(frozen=True, eq=False)
class Pi(Expr):
    pass


@dataclass(frozen=True, eq=False)
class Size(Expr):
    """A size used as a number, as in L/N."""

    dim: Dim


@dataclass(frozen=True, eq=False)
class Symbol(Expr):
    """A quantity with a name: `tex` for the whole, `entry_tex` for the letter of its entries."""

    name: str
    tex: str
    entry_tex: str


@dataclass(frozen=True, eq=False)
class Variable(Symbol):
    dims: Shape
    domain: Domain = Domain.REAL

    def _shape(self) -> Shape:
        if self.domain in (Domain.SYMMETRIC, Domain.INVERTIBLE, Domain.DEFINITE):
            square(self.dims, f"only a square matrix can be {self.domain}")
        if self.domain in (Domain.SUMS_TO_ONE, Domain.ONE_HOT) and not long_axes(self.dims):
            raise ShapeError("only a vector or a matrix can have entries that add up to 1")
        return self.dims


@dataclass(frozen=True, eq=False)
class Named(Symbol):
    """A name for a formula, such as p for σ(z)."""

    definition: Expr

    def _shape(self) -> Shape:
        if loose := free_indices(self.definition):
            raise ValueError(f"the definition of {self.name} leaves the index {loose[0].name} free")
        return self.definition.shape


@dataclass(frozen=True, eq=False)
class Filled(Expr):
    """A vector or matrix of all ones or all zeros."""

    value: int
    dims: Shape

    def _shape(self) -> Shape:
        return self.dims


@dataclass(frozen=True, eq=False)
class Identity(Expr):
    dim: Dim

    def _shape(self) -> Shape:
        return (self.dim, self.dim)


@dataclass(frozen=True, eq=False)
class Delta(Expr):
    """Kronecker's delta: 1 if the two indices are equal, and 0 if not."""

    i: Index
    j: Index | int

    def _shape(self) -> Shape:
        check_key(self.j, self.i.dim)
        return ()


@dataclass(frozen=True, eq=False)
class Negative(Expr):
    operand: Expr

    def _shape(self) -> Shape:
        return self.operand.shape


@dataclass(frozen=True, eq=False)
class Binary(Expr):
    """Arithmetic entry by entry, broadcast as in NumPy."""

    op: Literal["+", "-", "*", "/", "**"]
    left: Expr
    right: Expr

    def _shape(self) -> Shape:
        return broadcast(self.left.shape, self.right.shape)


@dataclass(frozen=True, eq=False)
class MatMul(Expr):
    left: Expr
    right: Expr
    as_numpy: bool = False
    """A 1×1 result keeps its axes. Otherwise it is a number, as in a textbook."""

    def _shape(self) -> Shape:
        shape = product_shape(self.left.shape, self.right.shape)
        return shape if self.as_numpy or long_axes(shape) else ()


@dataclass(frozen=True, eq=False)
class Transpose(Expr):
    operand: Expr

    def _shape(self) -> Shape:
        return self.operand.shape[::-1]


@dataclass(frozen=True, eq=False)
class Inverse(Expr):
    operand: Expr

    def _shape(self) -> Shape:
        return (square(self.operand.shape, "only a square matrix has an inverse"),) * 2


@dataclass(frozen=True, eq=False)
class Determinant(Expr):
    operand: Expr

    def _shape(self) -> Shape:
        square(self.operand.shape, "only a square matrix has a determinant")
        return ()


@dataclass(frozen=True, eq=False)
class Diag(Expr):
    """A vector set on the diagonal of a matrix, or the diagonal of a matrix as a 1-D vector."""

    operand: Expr

    def _shape(self) -> Shape:
        long = long_axes(self.operand.shape)
        if len(long) == 1:
            return long * 2
        return (square(self.operand.shape, "diag takes a vector or a square"),)


@dataclass(frozen=True)
class Function:
    """A function of a number, or with `order` > 0 its derivative in the first argument.

    It is a primitive that the readers know by name, a formula `body` in `parameters`, or, if
    neither, any smooth function at all.
    """

    name: str
    tex: str
    arity: int = 1
    primitive: bool = False
    parameters: tuple[Variable, ...] = ()
    body: Expr | None = None
    order: int = 0


@dataclass(frozen=True, eq=False)
class Call(Expr):
    """A function applied to each entry."""

    function: Function
    arguments: tuple[Expr, ...]

    def _shape(self) -> Shape:
        if len(self.arguments) != self.function.arity:
            raise ValueError(
                f"{self.function.name} takes {self.function.arity} argument(s), "
                f"not {len(self.arguments)}"
            )
        shape: Shape = ()
        for argument in self.arguments:
            shape = broadcast(shape, argument.shape)
        return shape


Key = Index | int | Literal[":"] | None


def check_key(key: Index | int, dim: Dim) -> None:
    if isinstance(key, Index) and key.dim != dim:
        clash = f"the index {key.name} runs over {key.dim.name}, not over {dim.name}"
        raise ShapeError(clash, key.dim, dim)
    if isinstance(key, int) and (key < dim.first or (dim == ONE and key)):
        raise ShapeError(f"an axis of length {dim.name} has no entry {key}")


@dataclass(frozen=True, eq=False)
class Entry(Expr):
    """NumPy's indexing, with a key for every axis: ":" keeps an axis and None adds one."""

    array: Expr
    keys: tuple[Key, ...]

    def _shape(self) -> Shape:
        if sum(key is not None for key in self.keys) != len(self.array.shape):
            raise ShapeError(f"the wrong number of indices for {describe(self.array.shape)}")
        axes, shape = iter(self.array.shape), []
        for key in self.keys:
            if key is None:
                shape.append(ONE)
            elif key == ":":
                shape.append(next(axes))
            else:
                check_key(key, next(axes))
        return tuple(shape)


@dataclass(frozen=True, eq=False)
class Tabulated(Expr):
    """The column or matrix whose entries are `body`."""

    indices: tuple[Index, ...]
    body: Expr

    def _shape(self) -> Shape:
        if self.body.shape or len(set(self.indices)) != len(self.indices):
            raise ShapeError("a table needs different indices and a number for each entry")
        dims = tuple(index.dim for index in self.indices)
        return (*dims, ONE) if len(dims) == 1 else dims


@dataclass(frozen=True, eq=False)
class Sum(Expr):
    index: Index
    body: Expr

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True, eq=False)
class Product(Expr):
    """A product of positive numbers."""

    index: Index
    body: Expr

    def _shape(self) -> Shape:
        return self.body.shape


@dataclass(frozen=True, eq=False)
class Derivative(Expr):
    """∂top/∂by[0]∂by[1]…, laid out along the axes of each: column by row is the Jacobian.

    Differentiating by a defined name moves that name and whatever is defined through it.
    """

    top: Expr
    by: tuple[Expr, ...]
    ordinary: bool = False
    """Written with d, not ∂."""

    def _shape(self) -> Shape:
        shape = self.top.shape
        for bottom in self.by:
            symbol = underlying(bottom)
            if isinstance(symbol, Variable) and symbol.domain in DISCRETE:
                kind = "0 or 1" if symbol.domain == Domain.BINARY else "a whole number"
                raise ValueError(f"{symbol.name} is {kind}, so nothing has a derivative by it")
            shape = quotient_shape(shape, bottom.shape)
        return shape

    @property
    def inner(self) -> Expr:
        """What is differentiated by `by[-1]`."""
        return Derivative(self.top, self.by[:-1]) if self.by[1:] else self.top


@dataclass(frozen=True, eq=False)
class At(Expr):
    """`body`, with a variable set to a value after any derivative has been taken."""

    body: Expr
    variable: Variable
    value: Expr

    def _shape(self) -> Shape:
        if self.value.shape != self.variable.shape:
            raise ShapeError(
                f"{self.variable.name} is {describe(self.variable.shape)}, "
                f"but its value is {describe(self.value.shape)}"
            )
        return self.body.shape


@dataclass(frozen=True, eq=False)
class Marked(Expr):
    """The same value, set differently: in brackets, over a brace, or as a row's own letter."""

    operand: Expr
    style: Literal["group", "brace", "letter"]
    text: str = ""

    def _shape(self) -> Shape:
        return self.operand.shape


@dataclass(frozen=True)
class Word:
    """A word of the language that is not a function of numbers, such as `norm`."""

    name: str
    make: Callable[..., Any] = field(compare=False)
    takes: tuple[tuple[Any, ...], ...]
    """Each list of the kinds of arguments that it accepts."""
    usage: str
    options: tuple[str, ...] = ()
    """Its keywords, which may also follow the arguments in this order."""
    kept: bool = True
    """It stays in the tree by name, as `Applied`."""
    stands_for: tuple[str, ...] = ()
    """Words that it can do the work of, so that a ban on one of them bans it too."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self.kept:
            return Applied(self, arguments, tuple(sorted(options.items())))
        return self.make(*arguments, **options)


@dataclass(frozen=True, eq=False)
class Applied(Expr):
    """A word with its arguments. It is shown as written, and valued by its `meaning`."""

    word: Word
    arguments: tuple[Any, ...]
    options: tuple[tuple[str, Any], ...] = ()

    @cached_property
    def meaning(self) -> Expr:
        made: Expr = self.word.make(*self.arguments, **dict(self.options))
        return made

    def _shape(self) -> Shape:
        return self.meaning.shape


@dataclass(frozen=True)
class Condition:
    """What an operation needs of its operand."""

    kind: Literal["positive", "nonnegative", "nonzero", "invertible"]
    operand: Expr


def underlying(e: Expr) -> Symbol:
    """The symbol of which `e` is an entry, a slice or the transpose."""
    match e:
        case Symbol():
            return e
        case Transpose(inner) | Entry(inner) | Marked(inner):
            return underlying(inner)
    raise ValueError("a derivative is taken by a named quantity, its transpose or its entry")


def children(e: Expr) -> Iterator[Expr]:
    """The operands as written. A name's definition is not among them."""
    if not isinstance(e, Symbol):
        for part in e._key[1:]:
            parts = part if isinstance(part, tuple) else (part,)
            yield from (child for child in parts if isinstance(child, Expr))


def free_indices(*roots: Expr) -> list[Index]:
    return list(dict.fromkeys(index for e in roots for index in e.free))
