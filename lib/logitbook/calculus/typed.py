"""Formulas as people type them: mends the slips that have one meaning, and sets limits."""

import ast
import re
import unicodedata
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate

from .expression import Binary, Entry, Expr, Number, Size, Symbol, parts, rational
from .parser import Meaning, Reader, as_formula, syntax_tree

MOST_CHARACTERS = 2000
MOST_BRACKETS = 20
MOST_LEVELS = 60
"""Operations inside one another. A long sum counts one for each term."""
MOST_DIGITS = 60
LARGEST_EXPONENT = 50
LARGEST_INDEX = 5

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SLIPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda found: "**" + found[0].translate(SUPERSCRIPTS)),
    (r"ᵀ|(?:\^|\*\*)\s*(?:T\b|⊤|\{T\}|\\top\b)|⊤", ".T"),
    (r"[¼-¾⅐-⅞]", r"(\g<0>)"),
    (r"['′’](?!['′’]*\()", ".T"),
    (r"[−–—‐]", "-"),
    (r"\^", "**"),
    (r"[⊙∘∗]", "*"),
    (r"[÷⁄∕]", "/"),
    (r"\b(?:np|numpy|sp|sympy|math|scipy|special|linalg)\.", ""),
    (r"σ", "sigma"),
    (r"Φ", "Phi"),
    (r"[φϕ]", "phi"),
    (r"λ|\blambda\b", "lam"),
    (r"\bnewaxis\b", "None"),
    (r"[\u200b\ufeff]", ""),
]
BEFORE_FOLDING = 3
"""So many of the slips come before NFKC, which would turn x² into x2, and 1½ into 11/2."""
AMBIGUOUS = [
    (r"[×·⋅•]", "could mean two things: write @ for a matrix product, or * entry by entry"),
    (r"[<>≤≥≠≈]|!=", "cannot be checked: only equalities can"),
    (r"∇|∂", "is written grad(f), hess(f) or jac(f, w)"),
    (r"[Σ∑]", "is written sum(…)"),
    (r"\|", "is written abs(…)"),
    (r"\\\w*|[{}$]", "is TeX: write the formula as in NumPy"),
]


def refuse_long(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"Give the formula as text, in quotes, not as {type(text).__name__}.")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"The limit is {MOST_CHARACTERS} characters, and this has {len(text)}.")


def depths(text: str) -> list[int]:
    """How many brackets are open after each character."""
    return list(accumulate((c in "([") - (c in ")]") for c in text))


def mended(text: str) -> str:
    """The text in Python's syntax, on one line."""
    refuse_long(text)
    for pattern, replacement in SLIPS[:BEFORE_FOLDING]:
        text = re.sub(pattern, replacement, text)
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in SLIPS[BEFORE_FOLDING:]:
        text = re.sub(pattern, replacement, text)
    for pattern, advice in AMBIGUOUS:
        if found := re.search(pattern, text):
            raise ValueError(f"“{found[0]}” {advice}.")
    if max(depths(text), default=0) > MOST_BRACKETS:
        raise ValueError(f"Brackets may be nested at most {MOST_BRACKETS} deep.")
    for digits, exponent in re.findall(r"(\d[\d_.]*)(?:[eE][-+]?([\d_]+))?", text):
        if len(digits) > MOST_DIGITS or len(exponent) > 2:
            raise ValueError(f"A number may have {MOST_DIGITS} digits, and an exponent up to e99.")
    return " ".join(text.split())


def shallow_tree(text: str) -> tuple[str, ast.expr]:
    """The source and syntax tree of mended text."""
    too_deep = ValueError(
        f"A formula may have at most {MOST_LEVELS} operations inside one another."
    )
    try:
        source, tree = syntax_tree(text)
    except (RecursionError, MemoryError):
        raise too_deep from None
    except ValueError as error:
        if found := re.search(
            r"[\w.]*[\w)\]] +\w+|(?<![\w.])\d+(?!e[-+]?\d)[^\W\d]\w*|\)\w+", text
        ):
            raise ValueError(f"“{found[0]}” needs * or @ between its factors.") from None
        raise error from None
    level: list[ast.AST] = [tree]
    for _ in range(MOST_LEVELS):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise too_deep
    return source, tree


def refuse_large(e: Expr) -> None:
    for part in parts(e):
        if isinstance(part, Binary) and part.op == "**":
            power = rational(part.right)
            if power is None and any(isinstance(p, Symbol | Size) for p in parts(part.right)):
                power = max(
                    (p.value for p in parts(part.right) if isinstance(p, Number)),
                    default=Fraction(1),
                )
            if power is None or abs(power) > LARGEST_EXPONENT or power.denominator > 1000:
                raise ValueError(
                    f"An exponent must be a simple number between ±{LARGEST_EXPONENT}, "
                    "or depend on the variables."
                )
        if isinstance(part, Entry) and any(type(k) is int and k > LARGEST_INDEX for k in part.keys):
            raise ValueError(f"An index may be at most {LARGEST_INDEX}.")


def read(text: str, names: Mapping[str, Meaning], reader: type[Reader] = Reader) -> Expr:
    """The formula that a reader typed, or a ValueError that says what to change."""
    source, tree = shallow_tree(mended(text))
    e = as_formula(reader(source, names).meaning(tree), source)
    refuse_large(e)
    return e
