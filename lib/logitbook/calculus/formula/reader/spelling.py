"""The first stage of reading: drops what is only typography, such as fonts and spacing."""

import re
import unicodedata
from itertools import groupby

from logitbook.calculus.formula.lettering import ACCENTS

FONT = (
    r"\\(?:math(?:bf|rm|sf|it|cal|tt|scr)|boldsymbol|bm|pmb|vec|"
    r"text(?:bf|rm|it|sf)?|operatorname\*?)"
)
ONES = "𝟏𝟙"
TYPOGRAPHY = [
    (r"\\(?:label|tag|begin|end)\{[^{}]*\}", " "),
    (r"\\(?:left|right)\.|\\(?:left|right|[bB]igg?[lrm]?|q?quad|limits|no(?:number|tag))\b", ""),
    (r"\\(?:displaystyle|textstyle|bf|rm)\b|\\[][(),;:! ]|[$&]", " "),
    (r"\\([{}_])", r"\1"),
    (r"\\(?:mathb[bf]|mathds|boldsymbol|bm) ?(?:\{1\}|1)", " 𝟏 "),
    *[(FONT + r"\s*\{([^{}]*)\}", r" \1 ")] * 2,
    (FONT + r"(?![A-Za-z])", " "),
    (r"\\(?:wide)?(hat|bar|tilde)\s*(?:\{\s*(\\?\w+)\s*\}|(\\[A-Za-z]+|\w))", r" \2\3_{\1}"),
    (r"(\\[dt]?frac)\s*(\d)\s*(\d?)", r"\1 \2 \3 "),
    (r"(\^(?:\d|\{\d\}))\s*(_\s*(?:\w|\{[^{}]*\}|\\[A-Za-z]+))", r"\2\1"),
]
ESCAPED = re.compile(r"[\a\b\f\v]|\t(?:op|heta|imes|ext|anh|frac|ilde|au)|\nabla|\r(?:ight|ho)")


def _position(character: str) -> str:
    kind = unicodedata.decomposition(character).partition(" ")[0]
    return {"<super>": "^", "<sub>": "_"}.get(kind, "")


def _letter(character: str) -> str:
    if character in f"{ONES}ℓ" or "⁄" in unicodedata.normalize("NFKC", character)[1:]:
        return character
    base, *marks = list(unicodedata.normalize("NFKD", character))
    if character in ACCENTS or (len(marks) == 1 and marks[0] in ACCENTS):
        return f"{base if marks else ''}_{{{ACCENTS[marks[0] if marks else base]}}}"
    return (
        "" if unicodedata.category(character) == "Cf" else unicodedata.normalize("NFKC", character)
    )


def folded(line: str) -> str:
    """One line with Unicode's variant letters made plain, x² as x^{2}, and no TeX for looks."""
    text = ""
    for position, characters in groupby(line, _position):
        run = "".join(map(_letter, characters))
        scripts = re.findall(r"−?T|[^T]+", run) if position == "^" else [run]
        text += "".join(f"{position}{{{script}}}" for script in scripts) if position else run
    for pattern, replacement in TYPOGRAPHY:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())


def lines(text: str) -> list[tuple[int, str]]:
    """Each line that says something, folded, with its number. TeX's \\\\ and ; end a line too."""
    if ESCAPED.search(text):
        raise ValueError('Python has eaten a backslash. Put an r before the quotes: r"\\nabla L".')
    return [
        (number, part)
        for number, line in enumerate(text.splitlines(), start=1)
        for piece in re.split(r"\\\\(?:\[[^][]*\])?|(?<!\\);", line.partition("#")[0])
        if (part := folded(piece))
    ]
