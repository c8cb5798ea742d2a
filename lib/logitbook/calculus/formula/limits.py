"""How large a reader's formula may be. Anything larger is refused before any slow work."""

import re
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from .expression import Binary, Constant, Entry, Expr, Named, Pi, Size, Symbol, children
from .walks import rational

MOST_CHARACTERS = 2000
MOST_BRACKETS = 20
MOST_LEVELS = 60
"""Operations inside one another. A long sum counts one for each term."""
MOST_DIGITS = 60
LARGEST_EXPONENT = 50
LARGEST_INDEX = 5
MOST_STEPS = 20
MOST_NAMES = 30
"""Declared and defined, together."""
MOST_SIZES = 8
MOST_GUESSES = 8
"""Letters that are not declared."""
MOST_NODES = 5000
"""With every definition written out."""
LARGEST_DEGREE = 5000
LIMITS = {
    "characters": MOST_CHARACTERS,
    "brackets": MOST_BRACKETS,
    "levels": MOST_LEVELS,
    "digits": MOST_DIGITS,
    "exponent": LARGEST_EXPONENT,
}
"""Those that a typed number can reach."""
TOO_DEEP = f"A formula may have at most {MOST_LEVELS} operations inside one another."
TOO_LARGE = f"With its definitions written out, a formula may have at most {MOST_NODES} parts."


def refuse_long(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"Give the formula as text, in quotes, not as {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The limit is {MOST_CHARACTERS} characters, and this has {len(text)}.")


def refuse_long_numbers(text: str) -> None:
    for digits, exponent in re.findall(r"(\d[\d_.]*)(?:[eE][-+]?([\d_]+))?", text):
        if len(digits) > MOST_DIGITS or len(exponent) > 2:
            raise ValueError(f"A number may have {MOST_DIGITS} digits, and an exponent up to e99.")


def depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((c in "([{⟨") - (c in ")]}⟩") for c in text))


class Extent(NamedTuple):
    nodes: int
    levels: int
    degree: Fraction
    """As of a polynomial. It bounds how far powers and products can swell."""
    varies: bool
    largest: Fraction


def refuse_large(e: Expr) -> None:
    @cache
    def extent(part: Expr) -> Extent:
        inner = list(map(extent, [part.definition] if isinstance(part, Named) else children(part)))
        degree = max((each.degree for each in inner), default=Fraction(1))
        match part:
            case Binary("**", _, exponent):
                power = rational(exponent)
                if power is None and inner[1].varies:
                    power = inner[1].largest
                if power is None or abs(power) > LARGEST_EXPONENT or power.denominator > 1000:
                    raise ValueError(
                        f"An exponent must be a simple number between ±{LARGEST_EXPONENT}, "
                        "or depend on the variables."
                    )
                degree = inner[0].degree * max(abs(power), Fraction(1))
            case Binary("*" | "/"):
                degree = inner[0].degree + inner[1].degree
            case Entry(_, keys) if any(type(k) is int and k > LARGEST_INDEX for k in keys):
                raise ValueError(f"An index may be at most {LARGEST_INDEX}.")
        own = [part.value] if isinstance(part, Constant) else []
        found = Extent(
            1 + sum(each.nodes for each in inner),
            1 + max((each.levels for each in inner), default=0),
            degree,
            any(each.varies for each in inner) if inner else isinstance(part, Symbol | Size | Pi),
            max([Fraction(1), *own, *(each.largest for each in inner)]),
        )
        if found.levels > MOST_LEVELS + 20:  # The book's own definitions take some.
            raise ValueError(f"{TOO_DEEP} That includes its definitions.")
        if found.nodes > MOST_NODES:
            raise ValueError(TOO_LARGE)
        if degree > LARGEST_DEGREE:
            raise ValueError(f"Exponents may multiply up to at most {LARGEST_DEGREE}.")
        return found

    extent(e)
