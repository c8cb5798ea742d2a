"""How large a reader's formula may be. Anything larger is refused before any slow work."""

import ast
import re
from fractions import Fraction
from itertools import accumulate

from .expression import (
    Binary,
    Constant,
    Entry,
    Expr,
    Size,
    Symbol,
    parts,
    rational,
)

MOST_CHARACTERS = 2000
MOST_BRACKETS = 20
MOST_LEVELS = 60
"""Operations inside one another. A long sum counts one for each term."""
MOST_DIGITS = 60
LARGEST_EXPONENT = 50
LARGEST_INDEX = 5
MOST_STEPS = 20
TOO_DEEP = f"A formula may have at most {MOST_LEVELS} operations inside one another."


def refuse_long(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"Give the formula as text, in quotes, not as {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The limit is {MOST_CHARACTERS} characters, and this has {len(text)}.")


def depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((c in "([") - (c in ")]") for c in text))


def refuse_dense(text: str) -> None:
    if max(depths(text), default=0) > MOST_BRACKETS:
        raise ValueError(f"Brackets may be nested at most {MOST_BRACKETS} deep.")
    for digits, exponent in re.findall(r"(\d[\d_.]*)(?:[eE][-+]?([\d_]+))?", text):
        if len(digits) > MOST_DIGITS or len(exponent) > 2:
            raise ValueError(f"A number may have {MOST_DIGITS} digits, and an exponent up to e99.")


def refuse_deep(tree: ast.expr) -> None:
    level: list[ast.AST] = [tree]
    for _ in range(MOST_LEVELS):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise ValueError(TOO_DEEP)


def refuse_large(e: Expr) -> None:
    for part in parts(e):
        if isinstance(part, Binary) and part.op == "**":
            power = rational(part.right)
            if power is None and any(isinstance(p, Symbol | Size) for p in parts(part.right)):
                power = max(
                    (p.value for p in parts(part.right) if isinstance(p, Constant)),
                    default=Fraction(1),
                )
            if power is None or abs(power) > LARGEST_EXPONENT or power.denominator > 1000:
                raise ValueError(
                    f"An exponent must be a simple number between ±{LARGEST_EXPONENT}, "
                    "or depend on the variables."
                )
        if isinstance(part, Entry) and any(type(k) is int and k > LARGEST_INDEX for k in part.keys):
            raise ValueError(f"An index may be at most {LARGEST_INDEX}.")
