"""A claim's symbols: those that the reader declares and defines, over the book's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from logitbook.calculus.formula.expression import Expr, Named, Symbol, Word
from logitbook.calculus.formula.lettering import symbol_tex
from logitbook.calculus.formula.limits import (
    MOST_NAMES,
    MOST_SIZES,
    TOO_LARGE,
    refuse_large,
)
from logitbook.calculus.formula.shapes import ONE, Dim, ShapeError
from logitbook.calculus.formula.vocabulary import (
    BOOK_DEFINITIONS,
    BOOK_SYMBOLS,
    VOCABULARY,
    D,
    Meaning,
    N,
    variable,
)

from .core import checked
from .meaning import Reader
from .scope import Guesses, Option, Scope
from .statements import Declaration, Definition
from .syntax import Syntax, parsed, tokenised
from .tokens import Names, canonical

MOST_CALLS = 200
"""Of the reader's own functions, each of which is read again wherever it is called."""
USED_AS_SIZE = re.compile(
    r"(?:\b(?:eye|identity|ones|zeros)\(|(?:\bI|𝟏) ?_ ?\{? ?|"
    r"(?:sum|prod|[∑Σ∏]) ?_ ?\{[^{}]*\} ?\^ ?\{? ?)"
    r"([A-Za-z])(?![A-Za-z.])"
)


def named(name: str, e: Expr) -> Named:
    return Named(name, symbol_tex(name, checked(e).shape), symbol_tex(name, ()), e)


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if line and not isinstance(error, ShapeError):
            raise ValueError(f"Line {line}: {error}") from None
        raise


def declared(lets: Sequence[Declaration | Definition]) -> dict[str, Meaning]:
    """The reader's sizes and variables."""
    names = [n for let in lets for n in (let.names if isinstance(let, Declaration) else [let.name])]
    if len(names) > MOST_NAMES:
        raise ValueError(f"At most {MOST_NAMES} names may be declared or defined.")
    stated = [size for let in lets if isinstance(let, Declaration) for size in let.sizes]
    sizes = {name: Dim(name, 0, "ijk") for name in stated if name != "1"}
    sizes |= {k: dim for k, dim in BOOK_SYMBOLS.items() if k in sizes and isinstance(dim, Dim)}
    if len(sizes) > MOST_SIZES:
        raise ValueError(f"A claim may have at most {MOST_SIZES} sizes.")
    for name in names:
        if names.count(name) > 1 or name in sizes:
            raise ValueError(f"“{name}” is given two meanings. A name or a size has one.")
    found: dict[str, Meaning] = dict(sizes)
    for let in lets:
        if isinstance(let, Declaration):
            shape = tuple(sizes.get(size, ONE) for size in let.sizes)
            for name in let.names:
                found[name] = variable(name, shape, let.domain)
                try:
                    _ = found[name].shape  # type: ignore[union-attr]
                except ShapeError as error:
                    raise ValueError(f"Line {let.line}: {error}") from None
    return found


class ClaimScope(Scope):
    """The book's z, p and L are worked out when they are met, from the X, w and y in force."""

    def __init__(
        self, own: Mapping[str, Meaning], guesses: Guesses, textbook: bool, with_book: bool = True
    ) -> None:
        book = BOOK_SYMBOLS if with_book else {name: BOOK_SYMBOLS[name] for name in ("N", "lam")}
        super().__init__(
            {**VOCABULARY, **book, **own}, guesses, textbook=textbook, open_letters=True
        )
        self.book_definitions = BOOK_DEFINITIONS if with_book else {}
        self.defined: list[Symbol] = []
        self.awaited: set[str] = set()
        self.calls = 0

    def kinds(self) -> dict[str, bool]:
        return dict.fromkeys([*self.book_definitions, *self.awaited], False) | super().kinds()

    def __contains__(self, name: str) -> bool:
        return name in self.names or name in self.book_definitions or name in self.awaited

    def missing(self, name: str) -> Meaning:
        if name in self.awaited:
            raise ValueError(f"“{name}” is used before its definition is complete.")
        if name not in self.book_definitions:
            return super().missing(name)
        text = BOOK_DEFINITIONS[name]
        inputs = {k: self[k] for k in re.findall(r"\b\w\b", text) if k.isalpha()}
        try:
            return named(name, Reader(text, Scope({**VOCABULARY, **inputs})).fragment(text))
        except ShapeError as clash:
            raise ShapeError(f"{name} is the book's `{text}`, and {clash}", *clash.sizes) from None

    def add_sizes(self, text: str) -> None:
        """The m of a sum up to m, or of eye(m), is a new size unless only the book's will fit."""
        for name in map(canonical, USED_AS_SIZE.findall(text)):
            if name not in self:
                which = self.choose(f"size {name}", Option(""), Option("", 1), Option("", 1))
                self.names[name] = (Dim(name, 0, "ijk"), N, D)[which]

    def define(self, let: Definition, syntax: Syntax) -> None:
        if let.parameters:
            usage = f"{let.name}({', '.join(let.parameters)})"
            takes = ((Expr,) * len(let.parameters),)
            self.names[let.name] = Word(
                let.name, partial(self._call, let, syntax), takes, usage, kept=False
            )
        else:
            self.names[let.name] = self._kept(let.name, Reader(let.text, self).formula(syntax))
        self.awaited.discard(let.name)

    def _kept(self, name: str, e: Expr) -> Named:
        refuse_large(e)
        if (found := named(name, e)) not in self.defined:
            self.defined.append(found)
        return found

    def _call(self, let: Definition, syntax: Syntax, *arguments: Expr) -> Expr:
        self.calls += 1
        if self.calls > MOST_CALLS:
            raise ValueError(TOO_LARGE)
        hidden = {k: self.names.pop(k) for k in (let.name, *let.parameters) if k in self.names}
        indices, self.indices = self.indices, {}
        self.names.update(zip(let.parameters, arguments, strict=True))
        self.awaited.add(let.name)
        e = Reader(let.text, self).formula(syntax)
        self.awaited.discard(let.name)
        for name in let.parameters:
            del self.names[name]
        self.names.update(hidden)
        self.indices = indices
        refuse_large(e)
        at_its_own = [getattr(a, "name", "") for a in arguments] == let.parameters
        return self._kept(let.name, e) if at_its_own else e


def kinds_with(scope: Scope, definitions: Sequence[Definition]) -> dict[str, bool]:
    return scope.kinds() | {let.name: bool(let.parameters) for let in definitions}


def definition_syntax(let: Definition, names: Names) -> Syntax:
    return parsed(tokenised(let.text, {**names, **dict.fromkeys(let.parameters, False)}), let.text)
