"""Sums of symbolic length, for SymPy.

SymPy's own `Sum` captures indices under `subs` and `diff`, and leaves a `Piecewise` where a delta
meets it. A `Total` always runs over a whole dimension, so a delta always finds its index, and its
bound names are canonical, so equal sums are the same object.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count, product
from typing import Any

import sympy as sp

_serial = count()


def index(dim: str, label: str) -> sp.Symbol:
    return sp.Symbol(f"{dim}:{label}", integer=True)


def fresh(dim: str) -> sp.Symbol:
    return index(dim, f"~{next(_serial)}")


def dim_of(symbol: sp.Symbol) -> str:
    return str(symbol.name.partition(":")[0])


def size(dim: str) -> sp.Symbol:
    return sp.Symbol(dim, positive=True)


class Kronecker(sp.Function):
    is_real = True

    @classmethod
    def eval(cls, i: sp.Expr, j: sp.Expr) -> sp.Expr | None:
        if i == j or (i.is_Integer and j.is_Integer):
            return sp.Integer(int(i == j))
        # The first argument is always a symbol, so it can be replaced by the second.
        return cls(j, i) if i.is_Integer or (j.is_Symbol and j.name < i.name) else None

    def _eval_power(self, exponent: sp.Expr) -> sp.Expr | None:
        return self if exponent.is_positive else None


class Total(sp.Expr):
    """Total(term, *indices). Made only by `total`."""

    is_real = True
    is_commutative = True
    is_number = False

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return set(free(self))

    def term(self, *indices: sp.Symbol) -> sp.Expr:
        return self.args[0].xreplace(dict(zip(self.args[1:], indices, strict=True)))

    def opened(self) -> tuple[sp.Expr, list[sp.Symbol]]:
        """The term, written in indices that occur nowhere else, and those indices."""
        indices = [fresh(dim_of(bound)) for bound in self.args[1:]]
        return self.term(*indices), indices

    def changed(self, change: Callable[[sp.Expr], sp.Expr]) -> sp.Expr:
        """The sum of `change(term)`, which must bring in no index that ends in a prime."""
        # Names that repeat from call to call let SymPy's cache work.
        taken, names = free(self), {}
        for bound in self.args[1:]:
            primed = (sp.Symbol(bound.name + "'" * k, integer=True) for k in count(1))
            names[bound] = next(name for name in primed if name not in taken)
        return total(change(self.term(*names.values())), *names.values())

    def _eval_derivative(self, t: sp.Symbol) -> sp.Expr:
        return self.changed(lambda term: term.diff(t))


@lru_cache(maxsize=2**16)
def free(e: sp.Expr) -> frozenset[sp.Expr]:
    """The symbols of `e` that no sum binds."""
    if e.is_Symbol:
        return frozenset([e])
    if isinstance(e, Total):
        return free(e.args[0]) - set(e.args[1:])
    return frozenset().union(*map(free, e.args))


@lru_cache(maxsize=2**16)
def height(e: sp.Expr) -> int:
    return max(map(height, e.args), default=0) + isinstance(e, Total)


def substitute(e: sp.Expr, values: Mapping[sp.Expr, sp.Expr]) -> sp.Expr:
    """Like `xreplace`, but each sum that changes is brought to its normal form again."""
    done = dict(values)
    needs = [free(key) for key in values]
    involved = (k for part in (*values, *values.values()) for k in free(part))
    may_clash = any(k.name.endswith("'") for k in involved)

    def visit(part: sp.Expr) -> sp.Expr:
        if part not in done:
            if not part.args or not any(need <= free(part) for need in needs):
                return part
            if isinstance(part, Total) and not may_clash:
                done[part] = part.changed(visit)
            elif isinstance(part, Total):
                term, indices = part.opened()
                done[part] = total(visit(term), *indices)
            else:
                done[part] = part.func(*map(visit, part.args))
        return done[part]

    return visit(e)


def total(e: sp.Expr, *indices: sp.Symbol) -> sp.Expr:
    """The sum of `e` over every value of the indices, with all constant factors outside."""
    for k in indices:
        e = sp.Add(*(_sum_of_term(term, k) for term in _terms(e, k)))
    return e


def _terms(e: sp.Expr, k: sp.Symbol) -> tuple[sp.Expr, ...]:
    """`e` multiplied out, as far as it depends on k."""
    if k not in free(e):
        return (e,)
    if e.is_Add:
        found = [term for part in e.args for term in _terms(part, k)]
    elif e.is_Mul:
        found = [sp.Mul(*chosen) for chosen in product(*(_terms(part, k) for part in e.args))]
    elif e.is_Pow and e.exp.is_Integer and e.exp > 1 and e.base.is_Add:
        pairs = product(_terms(e.base, k), _terms(e.base ** (e.exp - 1), k))
        found = [a * b for a, b in pairs]
    else:
        return (e,)
    return tuple(sp.Add.make_args(sp.Add(*found)))


@lru_cache(maxsize=2**14)
def _sum_of_term(term: sp.Expr, k: sp.Symbol) -> sp.Expr:
    factors = sp.Mul.make_args(term)
    constant = sp.Mul(*(factor for factor in factors if k not in free(factor)))
    varying = [factor for factor in factors if k in free(factor)]
    if not varying:
        return constant * size(dim_of(k))

    f = sp.Mul(*varying)
    deltas = sorted((delta for delta in f.atoms(Kronecker) if k in delta.args), key=str)
    if deltas:
        delta = next((delta for delta in deltas if delta in varying), deltas[0])
        there = {k: delta.args[1] if delta.args[0] == k else delta.args[0]}
        if delta in varying:
            return constant * substitute(f, there)
        # Sum as if the delta were always 0, then correct the one term where it is 1.
        elsewhere = substitute(f, {delta: sp.S.Zero})
        return constant * (
            total(elsewhere, k) + substitute(f, there) - substitute(elsewhere, there)
        )

    # A sum that is a factor of the term joins this one, so the order of summation is forgotten.
    indices, flat = [k], []
    for factor in varying:
        base, power = factor.as_base_exp()
        if isinstance(base, Total) and power.is_Integer and power > 0:
            for _ in range(int(power)):
                inner, more = base.opened()
                flat.append(inner)
                indices += more
        else:
            flat.append(factor)
    return constant * _closed(sp.Mul(*flat), indices)


def _closed(term: sp.Expr, indices: list[sp.Symbol]) -> sp.Expr:
    """Name the indices by the height of the sum, so that no inner sum can capture them."""
    order = _in_canonical_order(sp.Mul.make_args(term), indices)
    names = [index(dim_of(k), f"{height(term)}.{place}") for place, k in enumerate(order)]
    return Total(term.xreplace(dict(zip(order, names, strict=True))), *names)


@lru_cache(maxsize=2**16)
def _outline(e: sp.Expr) -> str:
    return f"{type(e).__name__}({','.join(map(_outline, e.args))})" if e.args else str(e)


def _in_canonical_order(factors: tuple[sp.Expr, ...], indices: list[sp.Symbol]) -> list[sp.Symbol]:
    """Sorted by how each stands among the factors, so that equal sums look equal.

    Indices are told apart by their factors, then by their neighbours', and so on. Those that still
    tie are nearly always interchangeable. Where they are not, only a proof is lost.
    """

    def ranked(keys: Mapping[sp.Symbol, Any]) -> dict[sp.Symbol, int]:
        return {k: sum(other < key for other in keys.values()) for k, key in keys.items()}

    def surroundings(k: sp.Symbol) -> list[Any]:
        marks = {m: index(dim_of(m), "#" if m == k else f"#{rank}") for m, rank in ranks.items()}
        return sorted(_outline(f.xreplace(marks)) for f in factors if k in free(f))

    ranks = ranked({k: dim_of(k) for k in indices})
    while tied := {k for k in indices if list(ranks.values()).count(ranks[k]) > 1}:
        finer = ranked({k: (ranks[k], surroundings(k) if k in tied else []) for k in indices})
        if finer == ranks:
            first = min((k for k in indices if k in tied), key=ranks.__getitem__)
            finer = ranked({k: (ranks[k], k != first) for k in indices})
        ranks = finer
    return sorted(indices, key=ranks.__getitem__)
