"""The first stage of reading: mends the slips that have one meaning, and refuses the others.

What comes out is plain text, in Python's syntax. No later stage mends it again.
"""

import re
import unicodedata
from collections.abc import Callable

from .limits import refuse_dense, refuse_long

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


def mended(text: str) -> str:
    """One formula as plain text, on one line."""
    refuse_long(text)
    plain = _respelt(text)
    refuse_dense(plain)
    return plain


def mended_lines(text: str) -> list[str]:
    """Each line as plain text, without its comment."""
    refuse_long(text)
    lines = [_respelt(line.partition("#")[0]) for line in text.splitlines()]
    refuse_dense(" ".join(lines))
    return lines


def _respelt(text: str) -> str:
    for pattern, replacement in SLIPS[:BEFORE_FOLDING]:
        text = re.sub(pattern, replacement, text)
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in SLIPS[BEFORE_FOLDING:]:
        text = re.sub(pattern, replacement, text)
    for pattern, advice in AMBIGUOUS:
        if found := re.search(pattern, text):
            raise ValueError(f"“{found[0]}” {advice}.")
    return " ".join(text.split())
