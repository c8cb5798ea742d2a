"""Applies a rule to a formula's tree, which exists even when its shapes clash."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import count
from typing import Any

from logitbook.calculus.formula import (
    Dim,
    Expr,
    Symbol,
    children,
    is_derivative,
    rebuilt,
    variable,
)

WILDCARDS = {name: variable(f"?{name}", (Dim("?"),)) for name in "abcd"} | {"k": variable("?k", ())}
Bindings = dict[Expr, Expr]


def _is_number(e: Expr) -> bool:
    try:
        return not e.shape
    except ValueError:
        return False


def _matches(pattern: Any, node: Any, found: Bindings) -> bool:
    if any(pattern is wildcard for wildcard in WILDCARDS.values()):
        return (bool(pattern.shape) or _is_number(node)) and bool(
            found.setdefault(pattern, node) == node
        )
    if isinstance(pattern, tuple) and isinstance(node, tuple) and len(pattern) == len(node):
        return all(_matches(a, b, found) for a, b in zip(pattern, node, strict=True))
    if not isinstance(pattern, Expr) or isinstance(pattern, Symbol):
        return bool(pattern == node)
    return type(pattern) is type(node) and all(
        _matches(getattr(pattern, f.name), getattr(node, f.name), found) for f in fields(pattern)
    )


def _filled(template: Expr, found: Bindings) -> Expr:
    return found.get(template) or rebuilt(template, lambda part: _filled(part, found))


def rewrites(e: Expr, pattern: Expr, repair: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Each way to apply the rule once, innermost first: the part that matched, and the result.

    What is differentiated is the question, and is left alone.
    """
    for place, child in enumerate(() if is_derivative(e) else children(e)):
        for part, new in rewrites(child, pattern, repair):
            yield part, _with_child(e, place, new)
    found: Bindings = {}
    if _matches(pattern, e, found):
        yield e, _filled(repair, found)


def _with_child(e: Expr, place: int, new: Expr) -> Expr:
    places = count()
    return rebuilt(e, lambda old: new if next(places) == place else old)


def everywhere(e: Expr, old: Expr, new: Expr) -> Expr:
    if e == old:
        return new
    return e if is_derivative(e) else rebuilt(e, lambda part: everywhere(part, old, new))
