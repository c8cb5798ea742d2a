"""Applies a rule to a formula's syntax tree, which exists even when its shapes clash."""

import ast
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

WILDCARDS = frozenset("abcdf")
DERIVATIVES = ("grad", "hess", "jac")
Bindings = dict[str, ast.expr]


@cache
def tree(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def matches(pattern: Any, node: Any, found: Bindings) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id in WILDCARDS:
        earlier = found.setdefault(pattern.id, node)
        return earlier is node or ast.dump(earlier) == ast.dump(node)
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(matches(a, b, found) for a, b in pairs)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    return type(pattern) is type(node) and all(
        matches(part, getattr(node, name), found) for name, part in ast.iter_fields(pattern)
    )


def copied(node: Any, swap: Callable[[ast.AST], ast.expr | None]) -> Any:
    """A copy of the tree, with each node for which `swap` has a replacement replaced."""
    if isinstance(node, list):
        return [copied(item, swap) for item in node]
    if not isinstance(node, ast.AST):
        return node
    return swap(node) or type(node)(**{k: copied(v, swap) for k, v in ast.iter_fields(node)})


def filled(template: str, found: Bindings) -> ast.expr:
    result: ast.expr = copied(tree(template), lambda node: found.get(getattr(node, "id", "")))
    return result


def is_derivative(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in DERIVATIVES


def places(node: ast.expr) -> Iterator[ast.expr]:
    """The subformulas, innermost first. What is differentiated is the question, and is left out."""
    inner: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right):
            inner = [left, right]
        case ast.UnaryOp(_, operand) | ast.Attribute(operand) | ast.Subscript(operand):
            inner = [operand]
        case ast.Call(f, arguments) if not is_derivative(node):
            inner = [*([f.value] if isinstance(f, ast.Attribute) else []), *arguments]
    for part in inner:
        yield from places(part)
    yield node


def rewrites(text: str, pattern: str, repair: str, everywhere: bool) -> Iterator[tuple[str, str]]:
    """Each way to apply the rule: the part that matched, and the whole formula afterwards."""
    root, changes = tree(text), dict[ast.AST, ast.expr]()
    for node in places(root):
        found: Bindings = {}
        if matches(tree(pattern), node, found):
            changes[node] = filled(repair, found)
    for chosen in [changes] if everywhere and changes else [{k: v} for k, v in changes.items()]:
        yield ast.unparse(next(iter(chosen))), ast.unparse(copied(root, chosen.get))
