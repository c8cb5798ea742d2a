"""From entries to matrices, one sum at a time: a sum over a shared index is a matrix product."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy as sp

from logitbook.calculus.formula import (
    Applied,
    Binary,
    Domain,
    Expr,
    Index,
    MatMul,
    Size,
    Variable,
    Word,
    apply,
    defined,
    plain,
)

from .algebra import addends, simplified, split
from .arrays import array_of
from .chains import chain, product, transposed
from .opening import THREE_AXES, opened
from .terms import Cell, Keys, Letters, Term, Unsupported, cell, keys_of, relabelled

Factor = tuple[Expr, Keys]


def _without(bound: Keys, k: Index) -> Keys:
    return tuple(other for other in bound if other != k)


def collapsed(term: Term) -> Term:
    """A sum over one index of a delta keeps one term."""
    body, bound = term
    for factor in sp.Mul.make_args(body):
        delta = factor.as_base_exp()[0]
        if isinstance(delta, Cell) and delta.is_delta:
            for k in reversed(bound):
                if k in delta.keys:
                    (other,) = _without(delta.keys, k)
                    return collapsed(Term(relabelled(body, {k: other}), _without(bound, k)))
    return term


def _adds_up_to_one(c: sp.Expr, k: Index) -> bool:
    if not isinstance(c, Cell) or c.keys.count(k) != 1:
        return False
    match defined(c.array):
        case Variable(domain=Domain.ONE_HOT | Domain.SUMS_TO_ONE):
            return c.keys[-1] == k
        case Applied(Word("softmax"), _, options):
            axis = dict(options).get("axis")
            return len(c.keys) == len(c.array.shape) and c.keys[axis or 0] == k
    return False


def sums_to_one(term: Term) -> Term:
    """Takes out each sum over a one-hot row, or over a softmax."""
    for k in term.bound:
        inside = [factor for factor in sp.Mul.make_args(term.body) if k in keys_of(factor)]
        if len(inside) == 1 and _adds_up_to_one(inside[0], k):
            return sums_to_one(Term(term.body / inside[0], _without(term.bound, k)))
    return term


class Product(NamedTuple):
    """rest · Σ_k of the factors, in an order in which neighbours share the index k."""

    k: Index
    factors: list[Factor]
    rest: sp.Expr


def lined_up(term: Term, free: Keys) -> Product | None:
    """The sum that is easiest to take next. None if each would leave three indices."""
    number, powers = split(term.body)
    factors = [sp.Pow(base, power) for base, power in powers]

    def others(k: Index) -> list[Index]:
        near = {other for f in factors if k in keys_of(f) for other in keys_of(f)}
        return [other for other in (*free[:1], *term.bound, *free[1:]) if other in near - {k}]

    k = min(reversed(term.bound), key=lambda k: len(others(k)))
    if len(others(k)) > 2 or any(len(keys_of(f)) > 2 for f in factors):
        return None

    def having(*keys: Index) -> list[Factor]:
        found = [f for f in factors if keys_of(f) == set(keys)]
        return [(array_of(sp.Mul(*found), keys), keys)] if found else []

    ends = others(k)
    lined = [f for a in ends[:1] for f in having(a, k)] + having(k)
    lined += [f for b in ends[1:] for f in having(k, b)]
    return Product(k, lined, sp.Mul(number, *(f for f in factors if k not in keys_of(f))))


def _total(v: Expr) -> Expr:
    match v:
        case Binary("*", a, b) if a.shape == b.shape:
            return MatMul(a, b) if len(chain(b)) == 1 else _inner(a, b)
        case Applied(Word("diag"), (matrix,)):
            return apply("trace", matrix)
        case Applied(Word("sum"), (matrix,)):
            return apply("sum", matrix)
    return apply("sum", v)


def _inner(a: Expr, b: Expr) -> Expr:
    e = a
    for factor in chain(b):
        e = MatMul(e, factor)
    return e


def _sum_of(found: Product) -> sp.Expr:
    match found.factors:
        case []:
            return cell(Size(found.k.dim), ())
        case [(v, (_,))]:
            return cell(_total(v), ())
        case [(matrix, (a, _))]:
            flipped = len(plain(transposed(matrix))) < len(plain(matrix))
            total = apply("sum", transposed(matrix) if flipped else matrix, axis=1 - flipped)
            return cell(total, (a,))
        case [(matrix, (a, _)), (v, (_,))]:
            return cell(product(chain(matrix) + chain(v)), (a,))
    (left, (a, _)), *middle, (right, (_, b)) = found.factors
    diagonal = [apply("diag", v) for v, _ in middle]
    return cell(product(chain(left) + diagonal + chain(right)), (a, b))


def _einsum(term: Term, free: Keys) -> sp.Expr:
    """For indices so entangled that no product of two matrices can start the work."""
    groups: dict[Keys, sp.Expr] = defaultdict(lambda: sp.S.One)
    order = (*free, *term.bound)
    for factor in sp.Mul.make_args(term.body):
        groups[tuple(k for k in order if k in keys_of(factor))] *= factor
    number, kept = groups.pop((), sp.S.One), tuple(k for k in free if k in keys_of(term.body))
    if len(kept) > 2:
        raise Unsupported(THREE_AXES)

    def spelt(keys: Keys) -> str:
        return "".join(chr(ord("a") + order.index(k)) for k in keys)

    recipe = f"{','.join(map(spelt, groups))}->{spelt(kept)}"
    arrays = (array_of(body, keys) for keys, body in groups.items())
    return number * cell(apply("einsum", recipe, *arrays), kept)


def eliminated(term: Term, free: Keys) -> list[Term]:
    """With one sum fewer, or else with a bracket of three indices multiplied out."""
    if not term.bound:
        return [term]
    if found := lined_up(term, free):
        taken = Term(found.rest * _sum_of(found), _without(term.bound, found.k))
        return [sums_to_one(collapsed(taken._replace(body=simplified(taken.body))))]
    wide = [f for f in sp.Mul.make_args(term.body) if len(keys_of(f)) > 2]
    if not wide:
        return [Term(_einsum(term, free))]
    if (spread := sp.expand(wide[0])) == wide[0] and not spread.is_Add:
        raise Unsupported(THREE_AXES)
    return [Term(term.body / wide[0] * part, term.bound) for part in sp.Add.make_args(spread)]


def contracted(terms: Sequence[Term], free: Keys) -> sp.Expr:
    """The entry, with no sum left in it."""
    terms = [collapsed(term) for term in terms]
    terms = [sums_to_one(Term(simplified(body), bound)) for body, bound in terms]
    while any(term.bound for term in terms):
        terms = [new for term in terms for new in eliminated(term, free)]
    return _gathered(simplified(sp.Add(*(term.body for term in terms))), free)


def _factors(e: Expr) -> list[Expr]:
    """As `chain`, and (Au)(Bv)ᵀ is A(uvᵀ)Bᵀ."""
    if isinstance(e, Applied) and e.word.name == "outer":
        (*left, u), (*right, v) = map(chain, e.arguments)
        return [*left, apply("outer", u, v), *map(transposed, reversed(right))]
    return chain(e)


def _with_common_factor(total: sp.Expr, keys: Keys) -> Iterator[sp.Expr]:
    """Ax + Bx as (A + B)x, and Ax + Ay as A(x + y), for each factor that terms share."""
    for end in (0, -1):
        sharing: dict[Expr, list[tuple[sp.Expr, sp.Expr, list[Expr]]]] = defaultdict(list)
        for addend in addends(total):
            scalar = sp.Mul(*(f for f in sp.Mul.make_args(addend) if not keys_of(f)))
            if keys_of(addend) == set(keys):
                factors = _factors(array_of(addend / scalar, keys))
                if factors[1:]:
                    sharing[factors.pop(end)].append((addend, scalar, factors))
        for common, found in sharing.items():
            if found[1:]:
                inner = Letters().fresh(*product(found[0][2]).shape)
                terms = [
                    Term(scalar * body, bound)
                    for _, scalar, rest in found
                    for body, bound in opened(product(rest), inner, Letters())
                ]
                number, powers = split(contracted(terms, inner))
                outside = sp.Mul(number, *(b**k for b, k in powers if not keys_of(b)))
                middle = chain(array_of(sp.Mul(*(b**k for b, k in powers if keys_of(b))), inner))
                joined = product([*middle, common] if end else [common, *middle])
                yield total - sum(addend for addend, _, _ in found) + outside * cell(joined, keys)


def _gathered(body: sp.Expr, free: Keys) -> sp.Expr:
    def gathered(total: sp.Expr) -> sp.Expr:
        keys = tuple(k for k in free if k in keys_of(total))
        if not (total.is_Add and 0 < len(keys) <= 2):
            return total
        ways = [total, *_with_common_factor(total, keys)]
        best = min(ways, key=lambda way: len(plain(array_of(way, keys))))
        return total if best is total else _gathered(best, free)

    return sp.Mul(*map(gathered, sp.Mul.make_args(body)))
