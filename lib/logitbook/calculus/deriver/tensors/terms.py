"""A sum of products of entries. SymPy does the arithmetic, with one symbol for each entry."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import sympy as sp

from logitbook.calculus.formula import (
    DIFFERENTIAL,
    Applied,
    Dim,
    Expr,
    Identity,
    Index,
    MatMul,
    Transpose,
    apply,
    children,
    plain,
)

from .chains import is_symmetric, transposed

Keys = tuple[Index, ...]


class Unsupported(ValueError):
    """The deriver has no way to write this."""


def is_differential(e: Expr) -> bool:
    return isinstance(e, Applied) and e.word == DIFFERENTIAL


class Cell(sp.Symbol):  # type: ignore[misc]
    """An entry of an array, with an index for each axis that is longer than 1."""

    __slots__ = ("array", "keys")
    array: Expr
    keys: Keys

    def __new__(cls, array: Expr, keys: Keys) -> "Cell":
        self: Cell = sp.Symbol.__xnew__(cls, f"{plain(array)}[{' '.join(k.name for k in keys)}]")
        self.array, self.keys = array, keys
        return self

    def _hashable_content(self) -> tuple[Any, ...]:
        return (self.name, hash((self.array, self.keys)))

    @property
    def is_delta(self) -> bool:
        return isinstance(self.array, Identity)

    @property
    def is_differential(self) -> bool:
        return is_differential(self.array)


def cell(array: Expr, keys: Keys) -> sp.Expr:
    """The one symbol for this entry, however it is spelt."""
    if isinstance(array, Transpose):
        return cell(array.operand, keys[::-1])
    if isinstance(array, Identity) and len(set(keys)) < 2:
        return sp.S.One
    if len(keys) == len(array.shape) == 2 and not holds_differential(array):
        if keys[0] == keys[1]:
            return Cell(apply("diag", array), keys[:1])
        if isinstance(array, MatMul) and len(plain(transposed(array))) < len(plain(array)):
            return cell(transposed(array), keys[::-1])
    return Cell(array, tuple(sorted(keys, key=lambda k: k.name)) if is_symmetric(array) else keys)


def cells(body: sp.Expr) -> list[Cell]:
    return sorted(body.free_symbols, key=lambda c: c.name)


def keys_of(body: sp.Expr) -> frozenset[Index]:
    return frozenset(k for c in body.free_symbols for k in c.keys)


def relabelled(body: sp.Expr, new: Mapping[Index, Index]) -> sp.Expr:
    return body.xreplace(
        {c: cell(c.array, tuple(new.get(k, k) for k in c.keys)) for c in body.free_symbols}
    )


@lru_cache(maxsize=4096)
def holds_differential(e: Expr) -> bool:
    return is_differential(e) or any(map(holds_differential, children(e)))


class Term(NamedTuple):
    """`body`, summed over the `bound` indices."""

    body: sp.Expr
    bound: Keys = ()


@dataclass(frozen=True)
class Letters:
    """Hands out indices that are none of the names in use."""

    taken: frozenset[str] = frozenset()

    def besides(self, indices: Iterable[Index]) -> "Letters":
        return Letters(self.taken | {k.name for k in indices})

    def fresh(self, *dims: Dim) -> Keys:
        names = (a + "'" * primes for primes in count() for a in "ijklabcpqrsuv")
        free = (name for name in names if name not in self.taken)
        return tuple(Index(next(free), dim, brief=True) for dim in dims)
