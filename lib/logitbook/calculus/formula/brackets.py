"""Joins pieces of TeX with the brackets and spaces that they need. It knows nothing of the tree."""

import re
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

SELF_SPACING = ("(", r"\big", r"\Big", r"\ln", r"\exp", r"\sum", r"\operatorname")


class Binds(IntEnum):
    """How tightly a piece holds together."""

    SUM = 1
    SIGNED = 2
    ENTRYWISE = 3
    PRODUCT = 4
    FRACTION = 5
    POWER = 6
    ATOM = 7


class Piece(NamedTuple):
    tex: str
    binds: Binds = Binds.ATOM
    open_ended: bool = False
    """It would swallow a factor written after it, as ln p and a sum sign do."""


def tall(tex: str) -> bool:
    return any(word in tex for word in (r"\frac", r"\sum", r"\prod", r"\underbrace"))


def bracketed(tex: str, left: str = "(", right: str = ")") -> str:
    if tall(tex):
        if "(" in tex and left == "(":
            left, right = "[", "]"
        size = r"\Bigg" if r"\bigg" in tex else r"\bigg"
    elif "(" in tex or "[" in tex:
        size = r"\Big" if r"\big" in tex else r"\big"
    else:
        return f"{left}{tex}{right}"
    return f"{size}l{left}{tex}{size}r{right}"


def at_least(binds: Binds, part: Piece) -> Piece:
    return part if part.binds >= binds else Piece(bracketed(part.tex))


def closed(part: Piece) -> Piece:
    return Piece(bracketed(part.tex)) if part.open_ended else part


def number(value: Fraction) -> Piece:
    if value.denominator == 1:
        return Piece(str(value))
    if value.denominator <= 16 and value.denominator not in (5, 10):
        return Piece(rf"\tfrac{{{value.numerator}}}{{{value.denominator}}}", Binds.FRACTION)
    digits, _, exponent = repr(float(value)).partition("e")
    if not exponent:
        return Piece(digits)
    power = f"10^{{{int(exponent)}}}"
    return Piece(power if digits == "1" else rf"{digits}\times {power}", Binds.PRODUCT)


def juxtaposed(left: Piece, right: Piece) -> Piece:
    signed = left.binds == Binds.SIGNED
    left = closed(left if signed else at_least(Binds.PRODUCT, left))
    right = at_least(Binds.PRODUCT, right)
    if right.tex[0].isdigit() or right.tex.startswith(r"\tfrac"):
        gap = r" \cdot "
    elif right.tex.startswith(SELF_SPACING) or left.tex[-1].isdigit():
        gap = " "
    else:
        gap = r"\," if r"\mathbf" not in right.tex[:8] or left.tex[-1] == ")" else " "
    binds = Binds.SIGNED if signed else Binds.PRODUCT
    return Piece(left.tex + gap + right.tex, binds, right.open_ended)


def raised(base: Piece, exponent: str) -> Piece:
    return Piece(f"{at_least(Binds.ATOM, base).tex}^{{{exponent}}}", Binds.POWER)


def is_bare(argument: Piece) -> bool:
    """Whether ln needs no brackets. It does before (1 − p)², which might be the square of ln."""
    opens_bracket = argument.tex.startswith(("(", r"\big", r"\Big"))
    return argument.binds == Binds.ATOM or (argument.binds >= Binds.FRACTION and not opens_bracket)


def length(tex: str) -> int:
    """Roughly the width of a formula, in symbols. Indices and exponents count for little."""
    tex = re.sub(r"[_^]\{[^{}]*\}|\\(?:mathbf|boldsymbol|operatorname|[bB]igg?[lr]|,)", "", tex)
    symbols = len(re.findall(r"\\[a-zA-Z]+|[^\s{}\\_^]", tex))
    return symbols - 3 * tex.count(r"\frac")
