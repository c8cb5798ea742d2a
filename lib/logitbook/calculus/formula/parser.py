"""Reads a formula into the tree. The text is parsed against a whitelist and never run."""

import ast
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal

from .expression import (
    Binary,
    Call,
    Constant,
    Entry,
    Expr,
    Function,
    Key,
    Marked,
    MatMul,
    Negative,
    Size,
    Transpose,
)
from .limits import TOO_DEEP, refuse_deep, refuse_large
from .shapes import ONE, Dim, Index, PlacedShapeError, ShapeError

SIDE_BY_SIDE = re.compile(r"[\w.]*[\w)\]] +\w+|(?<![\w.])\d+(?!e[-+]?\d)[^\W\d]\w*|\)\w+")
OPERATORS: dict[type[ast.operator], Literal["+", "-", "*", "/", "**"]] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "**",
}


@dataclass(frozen=True)
class Slices:
    """The rows or the columns of a matrix, each as a column with a letter of its own."""

    matrix: Expr
    axis: int
    tex: str

    def __getitem__(self, key: Key) -> Expr:
        keys: tuple[Key, ...] = (key, ":", None) if self.axis == 0 else (":", key, None)
        return Marked(Entry(self.matrix, keys), "letter", self.tex)


@dataclass(frozen=True)
class Builder:
    """A word of the language, such as `diag`. `takes` lists the kinds of arguments it accepts."""

    make: Callable[..., Any]
    takes: tuple[tuple[Any, ...], ...]
    usage: str


Meaning = Expr | Dim | Index | Function | Slices | Builder


def entry(array: Expr, keys: tuple[Key, ...]) -> Expr:
    """Index as NumPy does, except that one index is enough for a column or a row."""
    if len(array.shape) == 2 and ONE in array.shape and len(keys) == 1 and keys[0] != ":":
        keys = (0, *keys) if array.shape[0] == ONE else (*keys, 0)
    rest: list[Key] = [":"]
    return Entry(array, (*keys, *rest * (len(array.shape) - len(keys) + keys.count(None))))


def syntax_tree(text: str) -> tuple[str, ast.expr]:
    """The source as Python reads it, and its tree. A prime, as in f'(z), is a derivative."""
    source = re.sub(r"(?<=\w)'+(?=\()", lambda primes: ".prime" * len(primes[0]), text.strip())
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's advice is about programs.
            return source, ast.parse(source, mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"cannot read “{text.strip()}”: {error.msg}") from None


def parse(text: str, names: Mapping[str, Meaning]) -> Any:
    source, tree = syntax_tree(text)
    return Reader(source, names).meaning(tree)


def unknown(name: str, names: Mapping[str, Meaning]) -> str:
    by_lower = {known.lower(): known for known in names}
    close = get_close_matches(name.lower(), by_lower, n=1, cutoff=0.7)
    if close:
        advice = f"did you mean {by_lower[close[0]]}?"
    elif all(letter in names for letter in name):
        advice = "write * or @ between factors"
    else:
        advice = "the quantities are " + ", ".join(k for k in names if isinstance(names[k], Expr))
    return f"the name “{name}” is not defined; {advice}"


def formula(text: str, names: Mapping[str, Meaning]) -> Expr:
    return as_formula(parse(text, names), text.strip())


def as_formula(meaning: Any, text: str) -> Expr:
    if isinstance(meaning, Dim):
        return Size(meaning)
    if not isinstance(meaning, Expr):
        raise ValueError(f"“{text}” is not a number, a vector or a matrix")
    return meaning


@dataclass(frozen=True)
class Reader:
    source: str
    names: Mapping[str, Meaning]

    def text(self, node: ast.expr) -> str:
        return ast.get_source_segment(self.source, node) or ""

    def formula(self, node: ast.expr) -> Expr:
        return as_formula(self.meaning(node), self.text(node))

    def meaning(self, node: ast.expr) -> Any:
        try:
            return self.read(node)
        except PlacedShapeError:
            raise
        except ShapeError as error:
            raise PlacedShapeError(f"in “{self.text(node)}”: {error}") from None

    def read(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                # From the digits, so that 0.1 is exactly 1/10.
                return Constant(Fraction(value if type(value) is int else self.text(node)))
            case ast.Name(name):
                if name not in self.names:
                    raise ValueError(unknown(name, self.names))
                return self.names[name]
            case ast.UnaryOp(ast.USub(), operand):
                return Negative(self.formula(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.formula(operand)
            case ast.BinOp(left, ast.MatMult(), right):
                return MatMul(self.formula(left), self.formula(right))
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return Binary(OPERATORS[type(op)], self.formula(left), self.formula(right))
            case ast.Attribute(value, "T"):
                return Transpose(self.formula(value))
            case ast.Attribute(value, "prime") if isinstance(f := self.meaning(value), Function):
                return replace(f, order=f.order + 1)
            case ast.Subscript(value, inside):
                keys = tuple(map(self.key, inside.elts if type(inside) is ast.Tuple else [inside]))
                array = self.meaning(value)
                if isinstance(array, Slices) and len(keys) == 1:
                    return array[keys[0]]
                return entry(as_formula(array, self.text(value)), keys)
            case ast.Call(function, arguments, []):
                return self.call(function, arguments)
        raise ValueError(f"“{self.text(node)}” is not part of the formula language")

    def key(self, node: ast.expr) -> Key:
        match node:
            case ast.Slice(None, None, None):
                return ":"
            case ast.Constant(None):
                return None
            case ast.Constant(value) if type(value) is int:
                return value
            case ast.Name() if isinstance(index := self.meaning(node), Index):
                return index
        raise ValueError(f"“{self.text(node)}” cannot be used as an index")

    def call(self, function: ast.expr, arguments: list[ast.expr]) -> Any:
        called = self.meaning(function)
        if isinstance(called, Function):
            return Call(called, tuple(map(self.formula, arguments)))
        if not isinstance(called, Builder):
            raise ValueError(f"“{self.text(function)}” is not a function; to multiply, write *")
        given = [
            node.value
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            else self.meaning(node)
            for node in arguments
        ]
        for kinds in called.takes:
            if len(kinds) == len(given):
                values = [
                    Size(value) if kind is Expr and isinstance(value, Dim) else value
                    for kind, value in zip(kinds, given, strict=True)
                ]
                if all(map(isinstance, values, kinds)):
                    return called.make(*values)
        raise ValueError(f"{self.text(function)} is used as {called.usage}")


def read(plain: str, names: Mapping[str, Meaning], reader: type[Reader] = Reader) -> Expr:
    """A reader's mended text as a tree within the limits, or a ValueError that says what to do."""
    try:
        source, tree = syntax_tree(plain)
    except (RecursionError, MemoryError):
        raise ValueError(TOO_DEEP) from None
    except ValueError:
        if found := SIDE_BY_SIDE.search(plain):
            raise ValueError(f"“{found[0]}” needs * or @ between its factors.") from None
        raise
    refuse_deep(tree)
    e = as_formula(reader(source, names).meaning(tree), source)
    refuse_large(e)
    return e
