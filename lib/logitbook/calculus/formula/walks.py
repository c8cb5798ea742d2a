"""Ways to go through a tree: to list its parts, to change them, and to ask what it is."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache
from typing import Any

from .expression import (
    Applied,
    Binary,
    Call,
    Constant,
    Expr,
    MatMul,
    Named,
    Negative,
    Symbol,
    Transpose,
    children,
)


def rebuilt(e: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """`e` with `change` applied to each of its children."""

    def changed(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(changed, part))
        return change(part) if isinstance(part, Expr) else part

    if isinstance(e, Symbol):
        return e
    return replace(e, **{f.name: changed(getattr(e, f.name)) for f in fields(e)})


def parts(*roots: Expr) -> list[Expr]:
    """Every distinct node that the roots depend on, through definitions, outermost first."""
    seen: dict[Expr, None] = {}

    def visit(e: Expr) -> None:
        if e not in seen:
            seen[e] = None
            for child in made_of(e):
                visit(child)

    for root in roots:
        visit(root)
    return list(seen)


def made_of(e: Expr) -> Iterable[Expr]:
    """What the value of `e` is worked out from."""
    match e:
        case Named(definition=inner) | Applied(meaning=inner):
            return [inner]
    return children(e)


def unwrapped(e: Expr) -> Expr:
    """What a name or a word stands for."""
    while isinstance(e, Named | Applied):
        (e,) = made_of(e)
    return e


def defined(e: Expr) -> Expr:
    """What a name stands for."""
    return defined(e.definition) if isinstance(e, Named) else e


def substituted(e: Expr, changes: Mapping[Any, Expr]) -> Expr:
    """`e` with parts replaced, inside definitions too."""

    @cache
    def visit(part: Expr) -> Expr:
        if part in changes:
            return changes[part]
        if isinstance(part, Named):
            return replace(part, definition=visit(part.definition))
        return rebuilt(part, visit)

    return visit(e)


def is_row(e: Expr, implied: bool = False) -> bool:
    """Whether a 1-D vector is written as a row. If `implied`, x @ A counts as xᵀA."""
    if len(e.shape) != 1:
        return False
    match e:
        case Transpose(operand):
            return not is_row(operand, implied)
        case MatMul(left):
            return len(left.shape) == 1 and (implied or is_row(left))
        case Named(definition=definition):
            return not implied and is_row(definition)
        case Negative() | Binary() | Call():
            return all(is_row(part, implied) for part in children(e) if part.shape)
    return False


def rational(e: Expr) -> Fraction | None:
    """The value of a formula made of numbers and the four operations, such as −1/2."""
    match e:
        case Constant(value):
            return value
        case Named(definition=definition):
            return rational(definition)
        case Negative(operand) if (a := rational(operand)) is not None:
            return -a
        case Binary(op, left, right) if op != "**":
            a, b = rational(left), rational(right)
            if a is not None and b is not None and (b or op != "/"):
                return a / b if op == "/" else {"+": a + b, "-": a - b, "*": a * b}[op]
    return None
