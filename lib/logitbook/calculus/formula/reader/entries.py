"""The rules for entries: NumPy's brackets, and a textbook's subscripts."""

import re
from typing import Any

from lark import Token, Tree

from logitbook.calculus.formula.expression import (
    Entry,
    Expr,
    Identity,
    Key,
)
from logitbook.calculus.formula.shapes import ONE, Index, ShapeError
from logitbook.calculus.formula.vocabulary import Slices
from logitbook.calculus.formula.words import axis_lengths

from .core import Core
from .scope import Option
from .syntax import Syntax
from .tokens import INDEX_LETTERS

LITERALS = {"True": True, "False": False}


class Entries(Core):
    def literal(self, n: Syntax, token: Token) -> Any:
        return LITERALS.get(token) if token.type == "LITERAL" else str(token)

    def index(self, name: str) -> Index | None:
        """A letter that is bound by a sum, declared as an index, or free to be one."""
        if name not in self.scope and name not in self.scope.indices and self.scope.open_letters:
            return Index(name, self.scope.size(f"index {name}")) if name in INDEX_LETTERS else None
        return found if isinstance(found := self.scope[name], Index) else None

    def key(self, n: Any) -> Key:
        match n.data, n.children[0]:
            case "literal", token if token.type == "COLON":
                return ":"
            case "literal", token if token.type == "LITERAL" and token not in LITERALS:
                return None
            case "number", digits if digits.isdigit():
                return int(digits)
            case "letter", name if index := self.index(str(name)):
                return index
        raise ValueError(f"“{self.written(n)}” cannot be used as an index")

    def indexed(self, n: Syntax, array: Syntax, inside: Syntax) -> Any:
        keys = tuple(self.key(part) for part in inside.children if isinstance(part, Tree))
        meaning = self.meaning(array)
        if isinstance(meaning, Slices) and len(keys) == 1:
            return meaning[keys[0]]
        if isinstance(meaning, tuple) and type(keys[0]) is int and not keys[1:]:
            if keys[0] >= len(meaning):
                raise ShapeError(f"“{self.written(array)}” has no entry {keys[0]}")
            return meaning[keys[0]]
        return self.entry(self.shaped(array), keys)

    def entry(self, array: Expr, keys: tuple[Key, ...]) -> Expr:
        is_vector = self.scope.columns and len(array.shape) == 2 and ONE in array.shape
        if is_vector and len(keys) == 1 and keys[0] != ":":
            keys = (0, *keys) if array.shape[0] == ONE else (*keys, 0)
        rest: list[Key] = [":"]
        return Entry(array, (*keys, *rest * (len(array.shape) - len(keys) + keys.count(None))))

    def subscripted(self, n: Syntax, base: Any, label: Token) -> Any:
        name = base.children[0] if base.data == "letter" else ""
        if base.data == "norm" and label in ("1", "2", "F"):
            kind = "fro" if label == "F" else int(label)
            return self.use("norm", self.formula(base.children[0]), ord=kind)
        if base.data == "ones" or (name == "I" and name not in self.scope):
            return self.use("eye" if name else "ones", self.fragment(label))
        keys = tuple(map(self.index, re.findall(r"[^\s,]", label)))
        if not all(keys) or base.data == "norm" or (base.data == "transposed" and len(keys) < 2):
            raise ValueError(
                f"cannot read the subscript in “{self.written(n)}”. An index is one of "
                f"{', '.join(INDEX_LETTERS)}, stands before any ᵀ, and cannot also name a size."
            )
        if name and name not in self.scope and name.islower():
            if name == "delta" and keys[0] and len(keys) == 2:
                return Entry(Identity(keys[0].dim), keys)
            ways = (Option(f"`let {name}: …`"), Option(f"{name.upper()}[{label}] for a row"))
            if len(keys) == 2 or self.scope.choose(f"{name}_", *ways):
                return self.entry(self.fragment(name.capitalize()), keys)
            self.scope.guess(name, 1)
        return self.entry(self.shaped(base), keys)

    def attribute(self, n: Syntax, array: Syntax, name: Token) -> Any:
        if name != ".shape" or self.scope.columns:
            raise ValueError(f"“{self.written(n)}” is not part of the formula language")
        return axis_lengths(self.shaped(array))
