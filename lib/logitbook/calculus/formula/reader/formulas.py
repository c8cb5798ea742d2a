"""Reads one formula whose names are all known, as a chapter, an exercise or a loss has them."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from logitbook.calculus.formula.expression import Expr, Function, Variable, free_indices
from logitbook.calculus.formula.vocabulary import BOOK_DEFINITIONS, Meaning
from logitbook.calculus.formula.walks import parts

from .core import checked
from .meaning import Reader
from .scope import Guesses, Scope
from .spelling import folded
from .symbols import ClaimScope
from .syntax import Syntax, parsed, tokenised


def _reader(text: str, names: Mapping[str, Meaning], columns: bool) -> tuple[Reader, Syntax]:
    text, scope = folded(text), Scope(names, columns=columns)
    return Reader(text, scope), parsed(tokenised(text, scope.kinds()), text)


def parse(text: str, names: Mapping[str, Meaning], *, columns: bool = False) -> Any:
    """Whatever the text means, be it a formula or a condition."""
    reader, syntax = _reader(text, names, columns)
    return reader.meaning(syntax)


def unchecked(text: str, names: Mapping[str, Meaning], *, columns: bool = False) -> Expr:
    """A tree whose shapes may clash."""
    reader, syntax = _reader(text, names, columns)
    return reader.formula(syntax)


def formula(text: str, names: Mapping[str, Meaning], *, columns: bool = False) -> Expr:
    return checked(unchecked(text, names, columns=columns))


def define_function(
    name: str, tex: str, letters: list[str], body: str, names: Mapping[str, Meaning]
) -> Function:
    """The function that takes the numbers named by `letters` to `body`."""
    parameters = tuple(Variable(f"{name}.{a}", a, a, ()) for a in letters)
    value = formula(body, {**names, **dict(zip(letters, parameters, strict=True))})
    outside = [e for e in parts(value) if isinstance(e, Variable) and e not in parameters]
    if value.shape or outside or free_indices(value):
        raise ValueError(f"{name} must be a number that depends on its arguments alone")
    return Function(name, tex, len(letters), parameters=parameters, body=value)


@cache
def book_names() -> Mapping[str, Meaning]:
    """The vocabulary, with the book's symbols and definitions."""
    scope = ClaimScope({}, Guesses(), textbook=False)
    return MappingProxyType(scope.names | {name: scope[name] for name in BOOK_DEFINITIONS})
