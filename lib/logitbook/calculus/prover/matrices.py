"""The inverse and the determinant of a matrix, which no formula in its entries can give.

Each is an unknown letter. What is known of the letter is its derivative, and that it cancels.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import sympy as sp
from sympy.core.function import AppliedUndef

from .sums import Kronecker, Total, dim_of, free, fresh, substitute, total

MOST_CANCELLATIONS = 300
Renaming = Mapping[sp.Expr, sp.Expr]


@dataclass(frozen=True)
class Letters:
    """A matrix, as its entry at (i, j), with the letter of its inverse."""

    generic: sp.Expr
    i: sp.Symbol
    j: sp.Symbol
    inverse: sp.FunctionClass

    def entry(self, i: sp.Expr, j: sp.Expr) -> sp.Expr:
        return substitute(self.generic, {self.i: i, self.j: j})

    @cached_property
    def leading(self) -> tuple[sp.Expr, list[sp.Expr], list[sp.Symbol], sp.Expr] | None:
        """Its longest term, as a number, factors and summed indices, and then its other terms."""
        found = []
        for term in sp.Add.make_args(sp.expand_mul(self.generic, deep=False)):
            number, factors, indices = sp.S.One, list[sp.Expr](), list[sp.Symbol]()
            for factor in sp.Mul.make_args(term):
                if not {self.i, self.j} & free(factor):
                    number *= factor
                elif isinstance(factor, Total):
                    inner, more = factor.opened()
                    factors += sp.Mul.make_args(inner)
                    indices += more
                else:
                    factors.append(factor)
            # Dividing by the number must be safe.
            if number.is_Rational and not term.has(Kronecker):
                found.append((number, factors, indices, self.generic - term))
        return max(found, key=lambda lead: (len(lead[2]), len(lead[1])), default=None)


class Moving(sp.Function):
    """Of a matrix that depends on nudges: it takes any indices, and then each nudge's t."""

    is_real = True
    is_number = False
    matrix: sp.Expr
    """The entry at `place`, in terms of `nudges`."""
    place: tuple[sp.Symbol, sp.Symbol]
    nudges: tuple[sp.Symbol, ...]
    inverse: sp.FunctionClass
    at_rest: sp.Lambda

    @classmethod
    def eval(cls, *arguments: sp.Expr) -> sp.Expr | None:
        indices, ts = arguments[: -len(cls.nudges)], arguments[-len(cls.nudges) :]
        return None if any(t != 0 for t in ts) else cls.at_rest(*indices)

    def _eval_derivative(self, t: sp.Symbol) -> sp.Expr:
        """d(A⁻¹) = −A⁻¹ dA A⁻¹, and d det A = det A · tr(A⁻¹ dA)."""
        indices, ts = self.args[: -len(self.nudges)], self.args[-len(self.nudges) :]
        if t not in ts:
            return sp.S.Zero
        k, m = (fresh(dim_of(self.place[0])) for _ in "km")
        values = dict(zip((*self.place, *self.nudges), (k, m, *ts), strict=True))
        change = substitute(self.matrix.diff(t), values)
        if not indices:
            return self * total(self.inverse(m, k, *ts) * change, k, m)
        before, after = self.inverse(indices[0], k, *ts), self.inverse(m, indices[1], *ts)
        return -total(before * change * after, k, m)


def _matches(
    pattern: Sequence[sp.Expr], factors: Counter[sp.Expr], names: Renaming, open_: set[sp.Expr]
) -> Iterator[tuple[Renaming, Counter[sp.Expr]]]:
    """Each naming of the `open_` indices that puts the pattern among the factors, with the rest."""
    if not pattern:
        yield names, factors
        return
    # The factor with the fewest unnamed indices leaves the fewest choices.
    first = min(pattern, key=lambda factor: len(free(factor) & open_ - set(names)))
    later = list(pattern)
    later.remove(first)
    if unnamed := sorted(free(first) & open_ - set(names), key=str):
        present = {k for factor in factors for k in free(factor) if ":" in k.name}
        for k in sorted(present, key=str):
            if dim_of(k) == dim_of(unnamed[0]):
                yield from _matches(pattern, factors, {**names, unnamed[0]: k}, open_)
    elif factors[wanted := substitute(first, names)]:
        yield from _matches(later, factors - Counter([wanted]), names, open_)


def _multiset(factors: Sequence[sp.Expr]) -> Counter[sp.Expr]:
    found = Counter[sp.Expr]()
    for factor in factors:
        base, power = factor.as_base_exp()
        repeats = power.is_Integer and power > 1
        found[base if repeats else factor] += int(power) if repeats else 1
    return found


def _cancelled_once(e: Total, known: Sequence[Letters]) -> sp.Expr | None:
    """If A = T + S, then A⁻¹T is I − A⁻¹S, and so is TA⁻¹ with the order reversed."""
    term, bound = e.opened()
    factors = _multiset(sp.Mul.make_args(term))
    for letters in known:
        if not letters.leading:
            continue
        number, pattern, inner, others = letters.leading
        pattern = list(_multiset(pattern).elements())
        for inverse in (f for f in factors if f.func == letters.inverse):
            rest = factors - Counter([inverse])
            a, b = inverse.args
            for end, joint, near, far in (a, b, letters.i, letters.j), (b, a, letters.j, letters.i):
                for names, left in _matches(pattern, rest, {near: joint}, {near, far, *inner}):
                    gone = [joint, *(names[k] for k in inner)]
                    beyond = names.get(far)
                    outside = {end, beyond}.union(*map(free, left))
                    apart = len(set(gone)) == len(gone) and not outside & set(gone)
                    if beyond is not None and apart and set(gone) <= set(bound):
                        tail = inverse * substitute(others, {near: joint, far: beyond})
                        shorter = (Kronecker(end, beyond) - total(tail, joint)) / number
                        remaining = (k for k in bound if k not in gone)
                        return total(shorter * sp.Mul(*left.elements()), *remaining)
    return None


def with_inverses_cancelled(e: sp.Expr, known: Sequence[Letters]) -> sp.Expr:
    letters = {each.inverse for each in known}
    done: dict[sp.Expr, sp.Expr] = {}
    budget = iter(range(MOST_CANCELLATIONS))

    def visit(part: sp.Expr) -> sp.Expr:
        if part not in done:
            if not any(f.func in letters for f in part.atoms(AppliedUndef)):
                done[part] = part
            elif not isinstance(part, Total):
                done[part] = part.func(*map(visit, part.args))
            elif (shorter := _cancelled_once(part, known)) is not None and next(
                budget, None
            ) is not None:
                done[part] = visit(shorter)
            else:
                term, indices = part.opened()
                done[part] = total(visit(term), *indices)
        return done[part]

    return visit(e)
