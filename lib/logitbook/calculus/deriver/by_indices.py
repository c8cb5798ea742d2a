"""The route by indices: one entry, the chain rule, deltas, and from the entries back to arrays."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import reduce

import sympy as sp

from logitbook.calculus.formula import (
    Derivative,
    Entry,
    Expr,
    Identity,
    Symbol,
    children,
    latex,
    long_axes,
    plain,
    times,
)

from .lines import Line, Lines
from .question import Question
from .rules import Differentials, Reason, reasons
from .tensors import (
    Cell,
    Keys,
    Letters,
    Term,
    array_of,
    cell,
    cells,
    collapsed,
    contracted,
    eliminated,
    entry,
    in_entries,
    lined_up,
    opened,
    relabelled,
    simplified,
    summed,
    sums_to_one,
    without_indices,
    written,
)

MOST_ALIKE = 4
"""With more terms than this for one derivative, their other sums are taken early."""


def _looks(e: Expr) -> tuple[str, ...]:
    """The symbols, in any order."""
    return tuple(sorted(re.findall(r"\\(?![bB]ig|,)[a-zA-Z]+|(?<![\\a-zA-Z])\w+|[-+]", latex(e))))


def _moving(term: Term) -> Cell:
    (found,) = (c for c in cells(term.body) if c.is_differential)
    return found


def _operand(du: Cell) -> Expr:
    return next(children(du.array))


@dataclass
class Partial:
    """The chain of lines for ∂f/∂x, at one entry of each."""

    rules: Differentials
    head: Expr
    outer: Keys
    inner: Keys
    """The indices of f, and of x."""
    lines: Lines
    terms: list[Term] = field(default_factory=list)

    @property
    def free(self) -> Keys:
        return self.outer + self.inner

    @property
    def letters(self) -> Letters:
        return self.rules.letters.besides(self.free)

    def partial(self, top: Expr) -> Expr:
        return Derivative(top, (entry(self.rules.x, self.inner),))

    def spelt(self, c: Cell) -> Expr:
        return (
            self.partial(entry(_operand(c), c.keys))
            if c.is_differential
            else entry(c.array, c.keys)
        )

    def show(self, reason: Reason, minor: bool = False) -> None:
        self.lines.add(self.head, in_entries(self.terms, self.spelt), reason, minor)

    def differentiate(self, f: Expr, reason: Reason) -> None:
        f = without_indices(f, self.rules.letters)
        whole = self.rules.inside(f) if isinstance(f, Symbol) and f != self.rules.x else f
        terms = map(collapsed, opened(whole, self.outer, self.letters))
        self.lines.add(self.head, self.partial(in_entries(list(terms))), reason)
        self.terms = [Term(cell(self.rules.d(f), self.outer))]
        while step := self.rules.step([_operand(_moving(term)) for term in self.terms]):
            rule, changes = step
            self.expand(changes, rule.by_indices)
            self.collect()
        self.terms = [self.with_deltas(term) for term in self.terms]
        if self.inner:
            self.show(reasons.DELTA)
        self.terms = [collapsed(term) for term in self.terms]
        self.show(reasons.COLLAPSE if self.inner else reasons.DELTA)

    def expand(self, changes: dict[Expr, Expr], reason: Reason) -> None:
        shown, terms = [], []
        for term in self.terms:
            du = _moving(term)
            if du.array not in changes:
                shown.append(written(*term, self.spelt))
                terms.append(term)
                continue
            found = opened(changes[du.array], du.keys, self.letters.besides(term.bound))
            found = [collapsed(new) for new in found]
            if found:
                shown.append(
                    written(term.body / du, term.bound, last=in_entries(found, self.spelt))
                )
            terms += [Term(term.body / du * body, term.bound + bound) for body, bound in found]
        self.lines.add(self.head, summed(shown) if shown else in_entries([]), reason)
        self.terms = terms

    def collect(self) -> None:
        """Terms with the same derivative are given the same indices, and added."""
        before = in_entries(self.terms, self.spelt)
        alike: dict[Cell, list[Term]] = defaultdict(list)
        for term in self.terms:
            term = sums_to_one(collapsed(Term(simplified(term.body), term.bound)))
            like = next(filter(None, (self.matched(term, du, alike[du][0]) for du in alike)), term)
            alike[_moving(like)].append(like)
        self.terms = []
        for du, terms in alike.items():
            own = tuple(k for k in terms[0].bound if k in du.keys)
            factors = [Term(t.body / du, tuple(k for k in t.bound if k not in own)) for t in terms]
            if len(terms) > MOST_ALIKE and len({*self.outer, *own}) <= 2:
                factors = [Term(contracted(factors, self.outer + own))]
            total = simplified(sp.Add(*(body for body, bound in factors if not bound)))
            self.terms += [Term(self.rules.evened(total) * du, own)] * (total != 0)
            self.terms += [t for t, f in zip(terms, factors, strict=False) if f.bound]
        after = in_entries(self.terms, self.spelt)
        shown = self.lines.found[-1].right if self.lines.found else before
        self.show(reasons.COLLECT, minor=len(plain(after)) > 0.8 * len(plain(shown)))

    def matched(self, term: Term, du: Cell, model: Term) -> Term | None:
        """`term` with its indices renamed so that its derivative is `du`, if they can be."""
        own = _moving(term)
        if own.array != du.array:
            return None
        new = {
            a: b
            for a, b in zip(own.keys, du.keys, strict=True)
            if a in term.bound and b in model.bound
        }
        if len(set(new.values())) < len(new) or relabelled(own, new) != du:
            return None
        letters = self.letters.besides((*term.bound, *new.values()))
        clashing = [
            k for k in term.bound if k not in new and k.name in {b.name for b in new.values()}
        ]
        new |= dict(zip(clashing, letters.fresh(*(k.dim for k in clashing)), strict=True))
        return Term(relabelled(term.body, new), tuple(new.get(k, k) for k in term.bound))

    def with_deltas(self, term: Term) -> Term:
        dx = _moving(term)
        pairs = zip(dx.keys, self.inner, strict=True)
        deltas = sp.Mul(*(cell(Identity(k.dim), (k, j)) for k, j in pairs))
        return Term(term.body / dx * deltas, term.bound)

    def result(self) -> Expr:
        body = self.rules.evened(contracted(self.terms, self.free))
        return self.rules.named(array_of(body, self.free), finished=True)

    def lined_up(self, term: Term) -> Expr:
        found = lined_up(term, self.free) if term.bound else None
        if not (found and found.factors):
            return written(*term)
        entries: list[Expr] = [Entry(self.rules.named(a), keys) for a, keys in found.factors]
        others = tuple(k for k in term.bound if k != found.k)
        return written(
            found.rest, others, last=written(sp.S.One, (found.k,), last=reduce(times, entries))
        )

    def recognise(self) -> Expr:
        result = self.result()
        self.terms = [sums_to_one(Term(simplified(body), bound)) for body, bound in self.terms]
        is_first = True
        while any(term.bound for term in self.terms):
            lined = summed(map(self.lined_up, self.terms))
            self.lines.add(self.head, lined, reasons.LINE_UP, minor=not is_first)
            self.terms = [new for term in self.terms for new in eliminated(term, self.free)]
            self.show(reasons.MULTIPLY, minor=not is_first)
            is_first = False
        self.lines.add(
            self.head,
            Entry(result, self.free) if self.free else result,
            reasons.RECOGNISE if self.free else reasons.COLLECT,
        )
        return result


def by_indices(question: Question, rules: Differentials) -> list[Line]:
    lines, f, x = Lines(_looks), question.f, rules.x
    outer = rules.letters.fresh(*long_axes(f.shape))
    inner = rules.letters.besides(outer).fresh(*long_axes(x.shape))
    second = rules.letters.besides(inner).fresh(*long_axes(x.shape)) * question.is_hessian
    top, first = entry(f, outer), replace(rules, letters=rules.letters.besides(second))
    chain = Partial(first, Derivative(top, (entry(x, inner),)), outer, inner, lines)
    if question.plain_f != f:
        lines.add(
            chain.head, chain.partial(entry(question.plain_f, outer)), reasons.INNER_DERIVATIVE
        )
    chain.differentiate(question.plain_f, reasons.WRITE_OUT)
    if question.is_hessian:
        gradient = chain.result()
        head = Derivative(top, (entry(x, inner), entry(x, second)))
        chain = Partial(rules, head, inner, second, lines)
        chain.differentiate(gradient, reasons.SECOND)
    result = chain.recognise()
    reason = reasons.EVERY_ENTRY if chain.free else reasons.ONLY_ENTRY
    return [*lines.shortened(), *question.conclusion(result, reason)]
