"""Splits a text into its `let` lines and its equalities, and parses each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from lark import Token

from logitbook.calculus.formula.expression import Domain
from logitbook.calculus.formula.limits import MOST_STEPS, depths

from .spelling import lines
from .syntax import Syntax, parsed, tokenised
from .tokens import SIGNS, Names, declared_names

EXAMPLE = "such as grad(L) == X.T @ (p - y)"
LET = re.compile(r"[Ll]et (?P<head>[^:=]*)(?::?(?P<defines>=)|:|$)(?P<rest>.*)")
OPERATOR = "(?:{})".format(
    "|".join(
        re.escape(sign) + r"\b" * sign[-1].isalpha()
        for kind in ("PLUS", "MINUS", "TIMES", "SLASH", "AT", "DOT", "CARET")
        for sign in SIGNS[kind].split()
    )
)
DOMAINS = {str(domain): domain for domain in Domain} | {
    "": Domain.REAL,
    "number": Domain.REAL,
    "scalar": Domain.REAL,
    "one hot": Domain.ONE_HOT,
    "onehot": Domain.ONE_HOT,
    "positive-definite": Domain.DEFINITE,
    "symmetric positive definite": Domain.DEFINITE,
}
FORM = (
    "Write sizes and then a domain, as in `let A: m x n` or `let c: positive`. The domains are "
    + ", ".join(domain for domain in Domain if domain != Domain.SUMS_TO_ONE)
    + "."
)


@dataclass(frozen=True)
class Declaration:
    line: int
    names: list[str]
    sizes: list[str]
    domain: Domain


@dataclass(frozen=True)
class Definition:
    line: int
    name: str
    parameters: list[str]
    text: str


@dataclass(frozen=True, eq=False)
class Side:
    line: int
    text: str
    """Of the whole statement."""
    syntax: Syntax

    @property
    def written(self) -> str:
        return self.text[self.syntax.meta.start_pos : self.syntax.meta.end_pos]


Chain = tuple[int, list[Side | None]]
"""A line's number, and its sides."""


def has_equals(text: str) -> bool:
    return any(c == "=" and depth <= 0 for c, depth in zip(text, depths(text), strict=True))


def _continues(before: str, line: str) -> bool:
    """A line goes on from an unfinished one, or if it starts with an operator."""
    let = LET.match(before)
    if LET.match(line) or (let and not let["defines"]):
        return False
    if depths(before)[-1] > 0 or re.search(rf"(?:{OPERATOR}|=)$", before):
        return True
    # −g = … has a sign and no operator, unless the line above still lacks its other side.
    starts_claim = has_equals(line) and has_equals(before) and (let or re.match(r"[-−]\S", line))
    return bool(re.match(OPERATOR, line)) and not starts_claim


def statements(text: str) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for number, line in lines(text):
        if found and _continues(found[-1][1], line):
            found[-1] = (found[-1][0], f"{found[-1][1]} {line}")
        else:
            found.append((number, line))
    return [(number, re.sub(r" ?(?:,|(?<!\d)\.)$", "", line)) for number, line in found]


def let_statement(line: int, text: str) -> Declaration | Definition | None:
    if not (found := LET.match(text)):
        return None
    if found["defines"]:
        name, _, parameters = found["head"].strip().removesuffix(")").partition("(")
        names = declared_names(name)
        if names[1:]:
            raise ValueError("A `let` line defines one name at a time.")
        letters = declared_names(parameters) if parameters else []
        return Definition(line, names[0], letters, found["rest"].lstrip("= "))
    if not found["rest"].strip():
        raise ValueError(f"“{text}” is not a declaration. {FORM}")
    return Declaration(line, declared_names(found["head"]), *_shape_and_domain(found["rest"]))


def _shape_and_domain(text: str) -> tuple[list[str], Domain]:
    words = re.sub(r"\b(\w)x(\w)\b|[×*]|\\times", lambda m: f"{m[1] or ''} x {m[2] or ''}", text)
    parts = re.sub(r"[(),]", " ", re.sub(r"\((\w+), ?(\w+)\)", r"\1 x \2", words)).split()
    for count in (0, 1, 3):
        sizes, domain = parts[:count:2], DOMAINS.get(" ".join(parts[count:]).lower())
        if domain and len(parts) >= count and parts[1:count] in ([], ["x", parts[count - 1]]):
            for size in sizes:
                if size.isdigit() and size != "1":
                    raise ValueError(f"A claim is for all sizes, so name one, as n and not {size}.")
                kinds = [*DOMAINS, "vector", "matrix", "nonnegative"]
                if not parts[1:] and get_close_matches(size.lower(), kinds, cutoff=0.75):
                    raise ValueError(f"“{size}” is not a size or a domain. {FORM}")
            return [size if size == "1" else declared_names(size)[0] for size in sizes], domain
    raise ValueError(f"“{text.strip()}” is not a shape. {FORM}")


def sides(line: int, text: str, names: Names) -> list[Side | None]:
    """What stands between the equals signs, with None where nothing does."""
    groups: list[list[Token]] = [[]]
    for token in tokenised(text, names):
        if token.type == "EQUALS":
            groups.append([])
        else:
            groups[-1].append(token)
    return [Side(line, text, parsed(group, text)) if group else None for group in groups]


def alone(rows: Sequence[Chain], example: str) -> Iterator[tuple[Side, Side]]:
    match rows:
        case [(_, [Side() as side])]:
            yield side, side
        case _:
            raise ValueError(f"After any `let` lines, write one formula with no =: {example}.")


def equalities(rows: Sequence[Chain]) -> Iterator[tuple[Side, Side]]:
    """A line that starts with = goes on from the line above."""
    previous, unused, count = None, 0, 0
    for line, (first, *rest) in rows:
        if first and unused:
            break
        previous, unused = first or previous, 0 if rest else line
        for side in rest:
            if not previous or not side:
                raise ValueError(f"Line {line} needs a formula on each side of ==.")
            if (count := count + 1) > MOST_STEPS:
                raise ValueError(f"A derivation may have at most {MOST_STEPS} steps.")
            yield previous, side
            previous = side
    if unused or not count:
        where = f"Line {unused}" if unused > 1 or count else "A claim"
        raise ValueError(f"{where} needs two sides joined by ==, {EXAMPLE}.")
