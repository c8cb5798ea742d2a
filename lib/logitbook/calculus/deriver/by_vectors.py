"""The route without sums: take the differential, one rule to a line, and read off its factor."""

import re
from collections import defaultdict

import sympy as sp

from logitbook.calculus.formula import (
    NOUGHT,
    Expr,
    Filled,
    Identity,
    MatMul,
    apply,
    latex,
    long_axes,
    plain,
    rebuilt,
    squeezed,
    times,
)

from .lines import Line, Lines
from .question import Question, shaped
from .rules import Differentials, Reason, differentials, reasons
from .tensors import (
    Keys,
    Term,
    array_of,
    cell,
    cells,
    chain,
    contracted,
    opened,
    scalar_and_array,
    summed,
    transposed,
    without_indices,
)

# By the number of axes of the whole, and of what is differentiated.
COLLECTING = {(0, 1): reasons.AS_ROW, (0, 2): reasons.AS_TRACE, (1, 1): reasons.AS_MATRIX}
READING = {(0, 1): reasons.READ_ROW, (0, 2): reasons.READ_TRACE, (1, 1): reasons.READ_JACOBIAN}


def _rank(e: Expr) -> int:
    return len(long_axes(e.shape))


def _looks(e: Expr) -> str:
    return re.sub(r"\\[bB]igg?[lr]|\\,|[\s()\[\]]", "", latex(e))


def _replaced(e: Expr, changes: dict[Expr, Expr]) -> Expr:
    return changes[e] if e in changes else rebuilt(e, lambda part: _replaced(part, changes))


def _factors(e: Expr, rules: Differentials) -> dict[Expr, tuple[sp.Expr, Keys]]:
    """For each differential, the entry of what multiplies it, and that entry's indices."""
    outer = rules.letters.fresh(*long_axes(e.shape))
    inner = {
        rules.d(u): rules.letters.besides(outer).fresh(*long_axes(u.shape))
        for u in differentials(e)
    }
    letters = rules.letters.besides(k for keys in inner.values() for k in keys)
    found: dict[Expr, list[Term]] = defaultdict(list)
    for body, bound in opened(e, outer, letters):
        (du,) = (c for c in cells(body) if c.is_differential)
        pairs = zip(du.keys, inner[du.array], strict=True)
        deltas = sp.Mul(*(cell(Identity(k.dim), (k, new)) for k, new in pairs))
        found[du.array].append(Term(body / du * deltas, bound))
    keys = {du: outer + inner[du] for du in found}
    return {
        du: (rules.evened(contracted(terms, keys[du])), keys[du]) for du, terms in found.items()
    }


def _applied(factor: Expr, du: Expr, rank: int) -> Expr:
    """A row, a matrix or a trace, with the differential last."""
    if not du.shape:
        return times(factor, du)
    if rank:
        return du if isinstance(factor, Identity) else MatMul(factor, du)
    if len(du.shape) == 2:
        return apply(
            "trace", du if isinstance(factor, Identity) else MatMul(transposed(factor), du)
        )
    row, *rest = reversed(chain(factor))
    for matrix in rest:
        row = MatMul(row, transposed(matrix))
    return MatMul(row, du)


def _collected(e: Expr, rules: Differentials) -> Expr:
    terms = []
    for du, (body, keys) in _factors(e, rules).items():
        if body != 0:
            scale, factor = scalar_and_array(body, keys)
            whole = (
                _applied(rules.named(factor), squeezed(du), _rank(e)) if factor else squeezed(du)
            )
            terms.append(rules.named(scale(whole)))
    return shaped(summed(terms), e.shape) if terms else Filled(0, e.shape) if e.shape else NOUGHT


def _differentiate(head: Expr, f: Expr, rules: Differentials, lines: Lines) -> Expr:
    """Adds the lines from d(head) = d(f) on, and returns what multiplies dx."""
    e, head = rules.d(without_indices(f, rules.letters)), rules.d(head)
    if e != rules.d(f):
        lines.add(head, e, reasons.WITHOUT_INDICES)
    while step := rules.step(differentials(e)):
        rule, changes = step
        e = _replaced(e, changes)
        lines.add(head, e, rule.by_vectors)
        if all(_rank(e) + _rank(u) <= 2 for u in differentials(e)):
            before, e = e, _collected(e, rules)
            rank = max(map(_rank, differentials(e)), default=0)
            is_shorter = len(plain(e)) < 0.8 * len(plain(before)) and "/" in plain(before)
            usual = COLLECTING.get((_rank(e), rank), reasons.AS_MULTIPLE)
            is_last = differentials(e) == [rules.x]
            lines.add(
                head, e, reasons.SIMPLIFY if is_shorter else usual, not (is_shorter or is_last)
            )
    keys = rules.letters.fresh(*long_axes(f.shape + rules.x.shape))
    body, keys = _factors(e, rules).get(rules.d(rules.x), (sp.S.Zero, keys))
    return rules.named(array_of(body, keys), finished=True)


def derivative(f: Expr, rules: Differentials) -> Expr:
    """The result alone, with an axis for each long axis of f and of x."""
    return _differentiate(f, f, rules, Lines(id))


def by_vectors(question: Question, rules: Differentials) -> list[Line]:
    lines = Lines(_looks)
    f, x = question.f, question.x
    if question.plain_f != f:
        lines.add(rules.d(f), rules.d(question.plain_f), reasons.INNER_DERIVATIVE)
    result = _differentiate(f, question.plain_f, rules, lines)
    reason: Reason = READING.get((_rank(f), _rank(x)), reasons.READ_SLOPE)
    if question.is_hessian:
        gradient = question.gradient
        lines.add(gradient, shaped(result, gradient.shape), reason)
        result = _differentiate(squeezed(gradient), result, rules, lines)
        reason = reasons.READ_HESSIAN
    return [*lines.shortened(), *question.conclusion(result, reason)]
