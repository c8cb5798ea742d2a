"""Prepares a question, and takes it down one of the two routes."""

from dataclasses import replace
from functools import cache

from logitbook.calculus.formula import (
    DERIVATIVES,
    Applied,
    Call,
    Expr,
    Named,
    Size,
    Symbol,
    is_derivative,
    latex,
    length,
    named,
    parts,
    rebuilt,
    substituted,
    underlying,
    variable,
)

from .by_indices import by_indices
from .by_vectors import by_vectors, derivative
from .lines import Line
from .question import Question
from .rules import Differentials, reasons
from .tensors import Letters

ROUTES = {"vectors": by_vectors, "indices": by_indices}
SHORT = 12
"""A formula with more symbols than this gets a name, so that it is not repeated."""


def _letters(*roots: Expr) -> Letters:
    nodes = parts(*roots)
    names = {e.name for e in nodes if isinstance(e, Symbol)}
    names |= {dim.name for e in nodes for dim in e.shape} | {k.name for e in roots for k in e.free}
    return Letters(frozenset(names | {e.dim.name for e in nodes if isinstance(e, Size)}))


def _rules(asked: Applied, symbols: tuple[Symbol, ...]) -> Differentials:
    f, bottom = asked.arguments
    own = (s for s in symbols if not any(map(is_derivative, parts(s))))
    names = [e for e in dict.fromkeys((*own, *parts(f))) if isinstance(e, Named)]
    return Differentials(tuple(names), underlying(bottom), _letters(asked, *symbols))


def worked_out(e: Expr, symbols: tuple[Symbol, ...] = (), keep: Expr | None = None) -> Expr:
    """With each derivative in it replaced by its formula, in definitions too."""

    @cache
    def visit(part: Expr) -> Expr:
        if part == keep:
            return part
        if isinstance(part, Named):
            return replace(part, definition=visit(part.definition))
        part = rebuilt(part, visit)
        if isinstance(part, Call) and part.function.order:
            a, lower = variable("a'", ()), replace(part.function, order=part.function.order - 1)
            slope = visit(DERIVATIVES["grad"](Call(lower, (a, *part.arguments[1:])), a))
            return substituted(slope, {a: part.arguments[0]})
        if not (isinstance(part, Applied) and is_derivative(part)):
            return part
        question, rules = Question(part, part.arguments[0]), _rules(part, symbols)
        result = derivative(question.f, rules)
        result = derivative(result, rules) if question.is_hessian else result
        return question.conclusion(result, reasons.READ_PART)[-1].right

    return visit(e)


def _short_name(f: Expr, taken: frozenset[str]) -> Named | None:
    free = [letter for letter in "fhFu" if letter not in taken]
    is_short = isinstance(f, Symbol) or length(latex(f)) <= SHORT
    return named(free[0], f) if free and not (is_short or f.free) else None


def proposed(
    asked: Applied, symbols: tuple[Symbol, ...], by: str
) -> tuple[list[Line], tuple[Named, ...]]:
    """The lines, and any name that they give to f."""
    f, bottom = asked.arguments
    x = underlying(bottom)
    plain_f = worked_out(f, symbols, keep=x)
    rules = _rules(Applied(asked.word, (plain_f, x)), symbols)
    if name := _short_name(f, rules.letters.taken):
        asked = Applied(asked.word, (name, bottom))
        rules = replace(rules, letters=Letters(rules.letters.taken | {name.name}))
        plain_f = name if plain_f == f else plain_f
    return ROUTES[by](Question(asked, plain_f), rules), (name,) if name else ()
