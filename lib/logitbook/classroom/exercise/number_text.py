"""Reads numbers as students type them. What could mean two things is refused, with advice.

The site's numerals.js is handed these tables, so each pattern must also be JavaScript.
"""

import re
import unicodedata
from collections.abc import Sequence

from logitbook.calculus.formula import (
    FUNCTIONS,
    LIMITS,
    MOST_BRACKETS,
    Evaluator,
    Undefined,
    depths,
    formula,
    parts,
    refuse_large,
    refuse_long,
    refuse_long_numbers,
)

Patterns = Sequence[tuple[str, str]]

NAMES = {name: FUNCTIONS[name] for name in ("exp", "ln", "sqrt", "sigma")}
NAMES |= {"log": FUNCTIONS["ln"], "sigmoid": FUNCTIONS["sigma"]}

FUNCTION = f"(?:{'|'.join(NAMES)})"
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+|(?![eE][-+]?\d))(?![\d.])"
KNOWN_WORD = rf"{FUNCTION}(?![A-Za-z_])|(?<=[\d.])(?:[eE][-+]?\d|e\b)"
BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
PLAIN = r"^[-+]?(?:[\d.][\d./eE+-]*|\(\d+/\d+\))$"
"""Only between numbers like these does a space part two entries."""

ALLOWED = "Use digits, `+ - * / ^`, brackets, and `e`, `exp`, `ln`, `sqrt` or `sigma`."
IN_ONE_PIECE = "Write a decimal point, as in `1234.5`, and no comma or space inside a number."
MIXED = "Write a mixed number as one fraction, such as `3/2`."
FACTORS = "Write `*` between factors."
LIST_INSIDE = "Work out each entry by itself: `(1/4, 2/4)`, not `(1, 2)/4`."
UNEVEN_ROWS = f"The brackets hold rows of different lengths. {LIST_INSIDE}"

# These come before Unicode's variant characters are made plain.
RAW_SLIPS: Patterns = [
    (r"#.*", ""),
    (r"[×⋅•]|(?<!\d)·|·(?!\d)", " * "),
    (r"[≈≃~]", "="),
    (r"[{⟨]", "("),
    (r"[}⟩]", ")"),
    (r"、", ","),
    (r"√", "sqrt"),
]
RAW_FAULTS: Patterns = [
    (r"\d·\d+", "“{}” could mean two things. Write `.` for a decimal point, or `*` to multiply."),
    (r"\d[¼-¾⅐-⅞]", f"“{{}}” could be a sum or a product. {MIXED}"),
    (r"[⁰¹²³⁴-⁹]\.?\d", f"“{{}}” runs on from a power. {FACTORS}"),
    (r"\d['’]\d+", f"“{{}}” has a mark among its digits. {IN_ONE_PIECE}"),
    (r"\\\w*|\$", f"“{{}}” is TeX. {ALLOWED}"),
    (r"[<>≤≥≠|∇∂Σ∑]|!=", f"“{{}}” is not part of a number. {ALLOWED}"),
    (r"log_?[\d₀-₉]+", "“{}” may name a base. Write `ln(2)`, or for base 10 `ln(2)/ln(10)`."),
]
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
MARKS: Patterns = [(r"ᵀ|(?:\^|\*\*)\s*(?:T\b|⊤)|⊤", ".T"), (r"[¼-¾⅐-⅞]", r"(\g<0>)")]
SIGNS: Patterns = [
    (r"['′’](?!['′’]*\()", ".T"),
    (r"[−–—‐]", "-"),
    (r"\^", "**"),
    (r"[⊙∘∗]", "*"),
    (r"[÷⁄∕]", "/"),
    (r"\b(?:np|numpy|sp|sympy|math|scipy|special|linalg)\.", ""),
    (r"σ", "sigma"),
    (r"[\u200b\ufeff]", ""),
]
SLIPS: Patterns = [
    (r"^(?:[A-Za-z]\w* ?)?==? ?(?!.*=)", ""),  # L = 0.69
    (r"\[", "("),
    (r"\]", ")"),
    (r"\barray(?=\()", ""),
    (r"(?<=\d)_(?=\d)", ""),
    (r"(\.\d+|\))\.+(?=$|[,;) ])", r"\1"),  # 0.693...
    (r"^(\((?:[^();]|\([^(),; ]*\))*\))\.T$", r"\1"),  # A row or a column keeps its order.
    (rf"(?<![\w.])e ?\*\* ?([-+]?{NUMBER}|{BRACKETED})(?! ?\*\*)", r"exp(\1)"),
    (r"(?<![\w.])e\b", "exp(1)"),
    (rf"({FUNCTION}) ?(-?{NUMBER})(?= ?$| ?[,;)]| [-+] )", r"\1(\2)"),  # ln 2, but not ln 2/3
]
FAULTS: Patterns = [
    (r"=", "Give only the values, in order, with no “{}”."),
    (r"%", "Write a percentage as a decimal: `0.69` for 69%."),
    (r"\.T\b", "Leave out the transpose, and give the entries row by row."),
    (
        rf"(?<![A-Za-z_])(?!{KNOWN_WORD})[A-Za-z_]\w*|[^\w .,;+*/()-]",
        f"“{{}}” is not part of a number. {ALLOWED}",
    ),
    (r"[,;]", f"A calculation has “{{}}” inside it. {LIST_INSIDE} A decimal takes a point."),
    (rf"{FUNCTION}(?! ?\()", "Put brackets round what “{}” applies to: `ln(2)/3` or `ln(2/3)`."),
    (r"(?<![\w.])(?<![eE][-+])0\d+", f"“{{}}” starts with a zero. {IN_ONE_PIECE}"),
    (
        r"\d*(?:\.\d*|[eE][-+]?\d+)\.[\d.]*|(?<!\d)\.(?!\d)",
        f"“{{}}” has a point too many. {IN_ONE_PIECE}",
    ),
    (
        rf"(?:(?<![\w.]){NUMBER}|\)) ?[\w.(]+",
        "“{}” has two things side by side. Write `*` between factors, or a comma between entries.",
    ),
    (
        r"^[*/]|[-+*/(] ?(?:\)|$)|[-+/(] ?[*/]|\* ?/|\*[ *]\*",
        "A number is missing at “{}”. Put it in, or take the operator out.",
    ),
]
"""Of one entry. The first that is found is reported, with what it matched for {}."""
DOUBTS: Patterns = [
    (r"\d,(?=\d)", IN_ONE_PIECE),
    (r"\d (?=\d{3})", IN_ONE_PIECE),
    (r"\d (?=\(?\d+/\d)", f"{MIXED} {FACTORS}"),
    (r"\d (?=[-+][\d.])", "To add or subtract, put a space on both sides of the sign."),
    (r"\) ?\(", FACTORS),
]
"""Places that part two entries, but may have been meant to lie inside one."""


def number_tables() -> dict[str, object]:
    """For numerals.js."""

    def slips(patterns: Patterns) -> Patterns:
        """With groups named as JavaScript names them."""
        return [
            (old, re.sub(r"\\(\d)", r"$\1", new).replace(r"\g<0>", "$&")) for old, new in patterns
        ]

    rewrites = {"rawSlips": RAW_SLIPS, "marks": MARKS, "signs": SIGNS, "slips": SLIPS}
    return {name: slips(patterns) for name, patterns in rewrites.items()} | {
        "rawFaults": RAW_FAULTS,
        "faults": FAULTS,
        "doubts": DOUBTS,
        "plain": PLAIN,
        "unevenRows": UNEVEN_ROWS,
        "limits": LIMITS,
    }


def read_rows(typed: str) -> list[list[float]]:
    """The entries as they are grouped, or a ValueError that says what to type."""
    return [list(map(_value, row)) for row in _rows(_prepared(typed))]


def doubt(typed: str, surplus: int) -> str:
    """Advice, if one habit of writing would account for so many entries too many."""
    text = _prepared(typed)
    found = (advice for at, advice in DOUBTS if len(re.findall(at, text, re.ASCII)) == surplus)
    return next(found, "")


def _rewritten(text: str, slips: Patterns) -> str:
    for pattern, replacement in slips:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    return text


def _refuse(text: str, faults: Patterns) -> None:
    for pattern, advice in faults:
        if found := re.search(pattern, text, re.ASCII):
            raise ValueError(advice.format(found[0]))


def _prepared(typed: str) -> str:
    refuse_long(typed)
    text = _rewritten(typed, RAW_SLIPS)
    _refuse(text, RAW_FAULTS)
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda found: "**" + found[0].translate(SUPERSCRIPTS), text)
    text = _rewritten(unicodedata.normalize("NFKC", _rewritten(text, MARKS)), SIGNS)
    text = _rewritten(" ".join(text.split()), SLIPS)
    depth = [0, *depths(text)]
    if max(depth) > MOST_BRACKETS:
        raise ValueError(f"Brackets may be nested at most {MOST_BRACKETS} deep.")
    refuse_long_numbers(text)
    if min(depth) < 0 or depth[-1]:
        raise ValueError("The brackets do not pair up. Close each one that you open.")
    return text


def _split(text: str, marks: str) -> list[str]:
    """At each of the marks that is outside all brackets."""
    outside = (c if d or c not in marks else "\n" for c, d in zip(text, depths(text), strict=True))
    return [piece.strip() for piece in "".join(outside).split("\n")]


def _is_bracketed(text: str) -> bool:
    return text.startswith("(") and 0 not in depths(text)[:-1]


def _entries(text: str) -> list[str]:
    return [entry for row in _rows(text) for entry in row]


def _rows(text: str) -> list[list[str]]:
    if not text:
        raise ValueError("An entry is missing. Give numbers with one comma between each two.")
    for mark in ";,":
        if len(pieces := _split(text, mark)) > 1:
            pieces = pieces if pieces[-1] else pieces[:-1]
            return list(map(_entries, pieces)) if pieces[1:] else _rows(pieces[0])
    if _is_bracketed(text):
        return _rows(text[1:-1].strip())
    words = _split(text.replace(")(", ") ("), " ")
    if all(map(_is_bracketed, words)):
        rows = list(map(_entries, words))
        if len(set(map(len, rows))) > 1:
            raise ValueError(UNEVEN_ROWS)
        return rows
    return [words if all(re.search(PLAIN, word, re.ASCII) for word in words) else [text]]


def _value(entry: str) -> float:
    _refuse(entry, FAULTS)
    e, here = formula(entry, NAMES), Evaluator({}, {})
    refuse_large(e)
    try:
        # From the inside out, so that a tower of exponentials stops at its first huge storey.
        for part in sorted(parts(e), key=lambda part: len(parts(part))):
            if abs(here.value(part, {})) > 1e100:
                raise ValueError("That number is too large.")
    except Undefined as problem:
        raise ValueError(f"That has no value: it contains {problem}.") from None
    return float(here.value(e, {}))
