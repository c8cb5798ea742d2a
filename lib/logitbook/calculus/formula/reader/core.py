"""What every rule of the grammar needs: its parts' meanings, and a way to apply a word."""

from collections.abc import Sequence
from typing import Any

from lark import Tree

from logitbook.calculus.formula.derivatives import DERIVATIVES
from logitbook.calculus.formula.expression import (
    Call,
    Expr,
    Function,
    Named,
    Size,
    Variable,
    Word,
    children,
)
from logitbook.calculus.formula.plain_text import plain
from logitbook.calculus.formula.shapes import Dim, Index, ShapeError
from logitbook.calculus.formula.vocabulary import BOOK_SYMBOLS
from logitbook.calculus.formula.walks import parts, rational

from .scope import Option, Scope
from .syntax import Syntax, parsed, tokenised


def checked(e: Expr) -> Expr:
    """`e`, or a ShapeError that quotes the smallest part in which shapes clash."""
    try:
        _ = e.shape
    except ShapeError as clash:
        for child in children(e):
            checked(child)
        raise ShapeError(f"in “{plain(e)}”: {clash}", *clash.sizes) from None
    return e


def node(kind: str, *inner: Any, like: Syntax) -> Syntax:
    return Tree(kind, list(inner), like.meta)


def with_base(n: Any, old: Syntax, new: Syntax) -> Syntax:
    """`n` with its leftmost part changed."""
    return (
        new
        if n is old
        else node(n.data, with_base(n.children[0], old, new), *n.children[1:], like=n)
    )


def _setting(value: Any) -> Any:
    """The value of a keyword, such as axis=1."""
    if isinstance(value, tuple):
        return tuple(map(_setting, value))
    if not isinstance(value, Expr | Dim | Index):
        return value
    number = rational(value) if isinstance(value, Expr) else None
    if number is None or number % 1:
        raise ValueError("An axis, or the kind of a norm, is a whole number.")
    return int(number)


class Core:
    """Its subclasses have a method for each rule of the grammar, named after it."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope

    def written(self, n: Any) -> str:
        return self.text[n.meta.start_pos : n.meta.end_pos]

    def meaning(self, n: Any) -> Any:
        return getattr(self, n.data)(n, *n.children)

    def formula(self, n: Any) -> Expr:
        meaning = self.meaning(n)
        if isinstance(meaning, Dim):
            return Size(meaning)
        if not isinstance(meaning, Expr):
            raise ValueError(f"“{self.written(n)}” is not a number, a vector or a matrix")
        return meaning

    def shaped(self, n: Any) -> Expr:
        """For the constructs whose meaning depends on a shape."""
        return checked(self.formula(n))

    def fragment(self, text: str) -> Expr:
        return type(self)(text, self.scope).shaped(
            parsed(tokenised(text, self.scope.kinds()), text)
        )

    def place(self, n: Syntax) -> str:
        return f"{self.text}@{n.meta.start_pos}"

    def one_of(self, ways: Sequence[Expr], n: Syntax) -> Expr:
        options = [Option(f"`{plain(way)}`") for way in ways]
        return ways[self.scope.choose(self.place(n), *options) if ways[1:] else 0]

    def use(self, word: str, *arguments: Any, **options: Any) -> Any:
        return self.invoke(self.scope[f"np.{word}"], list(arguments), options)

    def invoke(self, called: Any, given: list[Any], options: dict[str, Any]) -> Any:
        if isinstance(called, Function):
            if options or not all(isinstance(a, Expr | Dim) for a in given):
                raise ValueError(f"{called.name} takes numbers or arrays, and no keywords")
            return Call(called, tuple(Size(a) if isinstance(a, Dim) else a for a in given))
        if called.name in DERIVATIVES and len(given) == 1 and isinstance(given[0], Expr):
            given = [*given, self.usual_variable(given[0])]
        if called.name in ("ones", "zeros", "reshape") and given and isinstance(given[-1], tuple):
            given = [*given[:-1], *given[-1]]
        if called.options:
            options = dict(zip(called.options, given[1:], strict=False)) | options
            given = given[:1] + given[1 + len(called.options) :]
        for kinds in called.takes:
            values = [
                Size(value) if kind is Expr and isinstance(value, Dim) else value
                for kind, value in zip(kinds, given, strict=False)
            ]
            fits = len(kinds) == len(given) and all(map(isinstance, values, kinds))
            if fits and options.keys() <= set(called.options):
                return called(*values, **{key: _setting(value) for key, value in options.items()})
        raise ValueError(f"{called.name} is used as {called.usage}")

    def usual_variable(self, f: Expr) -> Expr:
        """What grad(f) is by: the weights, or else the only variable that there is."""
        own = self.scope.names.get(f.name) if isinstance(f, Named) else None
        if isinstance(own, Word) and len(own.takes[0]) == 1:
            return self.fragment(own.usage.removeprefix(own.name))
        found = [e for e in parts(checked(f)) if isinstance(e, Variable)]
        if all(e in BOOK_SYMBOLS.values() for e in found) or "w" in (e.name for e in found):
            return self.fragment("w")
        if len(found) > 1:
            names = ", ".join(sorted(e.name for e in found))
            raise ValueError(f"By which of {names} is the derivative? Write grad(f, x), or ∇_x f.")
        return found[0]
