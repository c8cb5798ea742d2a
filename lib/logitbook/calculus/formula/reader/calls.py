"""The rules for calls, with brackets or without, and for sums over an index."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Tree

from logitbook.calculus.formula.expression import (
    Constant,
    Function,
    Size,
    Word,
)
from logitbook.calculus.formula.functions import power
from logitbook.calculus.formula.shapes import Index

from .core import Core
from .syntax import Syntax

METHODS = (
    "sum",
    "mean",
    "prod",
    "dot",
    "transpose",
    "ravel",
    "flatten",
    "trace",
    "reshape",
    "squeeze",
)


class Calls(Core):
    def method(self, n: Syntax, array: Syntax, name: Token, inside: Syntax) -> Any:
        if name[1:] not in METHODS:
            raise ValueError(f"“{self.written(n)}” is not part of the formula language")
        given, options = self.arguments(inside)
        return self.use(name[1:], self.formula(array), *given, **options)

    def arguments(self, inside: Any) -> tuple[list[Any], dict[str, Any]]:
        given, options = [], {}
        for part in inside.children:
            if isinstance(part, Tree) and part.data == "keyword":
                options[str(part.children[0]).rstrip(" =")] = self.meaning(part.children[1])
            elif isinstance(part, Tree):
                given.append(self.meaning(part))
        return given, options

    def call(self, n: Syntax, name: Token, scripts: Syntax, inside: Any) -> Any:
        called = self.scope[str(name)]
        if isinstance(called, Word) and called.name in ("Sum", "Product"):
            match inside.children:
                case [Tree(data="letter", children=[index]), _, term] if not isinstance(
                    self.scope.names.get(str(index)), Index
                ):
                    return self.bound(n, called, [str(index)], None, term)
        return self.apply(n, called, scripts, *self.arguments(inside))

    def bare(self, n: Syntax, name: Token, scripts: Syntax, operand: Syntax) -> Any:
        return self.apply(n, self.scope[str(name)], scripts, [self.formula(operand)], {})

    def apply(
        self, n: Syntax, called: Any, scripts: Any, given: list[Any], options: dict[str, Any]
    ) -> Any:
        primes = [mark for mark in scripts.children if mark.type == "PRIME"]
        others = [mark for mark in scripts.children if mark.type != "PRIME"]
        if primes and isinstance(called, Function):
            called = replace(called, order=len(primes))
        elif primes:
            others += primes
        if any(mark.type != "TOP" or not mark.isdigit() for mark in others) or others[1:]:
            raise ValueError(f"In “{self.written(n)}”, the function cannot take that mark.")
        e = self.invoke(called, given, options)
        return power(e, Constant(Fraction(others[0]))) if others else e

    def series(self, n: Syntax, sign: Token, scripts: Any, term: Syntax) -> Any:
        marks = {mark.type: mark.replace(" ", "") for mark in scripts.children}
        if not marks:
            return self.use(sign.type[:4].lower(), self.formula(term))
        letters, _, first = marks.get("SUB", "").partition("=")
        last = marks.get("TOP", "")
        limits = (first, last.endswith("-1")) in (("1", False), ("0", True)) or not (first or last)
        if not re.fullmatch(r"[a-z](?:,?[a-z])*", letters) or not (limits or not first):
            raise ValueError("A sum or product runs over a whole size, as from i=1 to n.")
        size = self.fragment(last.removesuffix("-1")) if last else None
        if size is not None and not isinstance(size, Size):
            raise ValueError(f"“{last}” is not the name of a size.")
        word = self.scope[f"np.{sign.type.capitalize()}"]
        return self.bound(n, word, list(letters.replace(",", "")), size, term)

    def bound(self, n: Syntax, word: Any, letters: list[str], size: Size | None, term: Any) -> Any:
        advice = f"Nothing shows how far the index runs in “{self.written(n)}”."
        outer = self.scope.indices
        indices = [
            Index(k, size.dim if size else self.scope.size(f"{self.place(n)} {k}", advice))
            for k in letters
        ]
        self.scope.indices = outer | {index.name: index for index in indices}
        e = self.formula(term)
        self.scope.indices = outer
        for index in reversed(indices):
            e = word(index, e)
        return e
