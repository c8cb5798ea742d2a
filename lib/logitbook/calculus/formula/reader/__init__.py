"""The one reader of text: spelling → tokens → syntax → meaning."""

from .claims import Claim, Equality, read_answer, read_claim
from .core import checked
from .formulas import book_names, define_function, formula, parse, unchecked
from .symbols import named

__all__ = [
    "Claim",
    "Equality",
    "book_names",
    "checked",
    "define_function",
    "formula",
    "named",
    "parse",
    "read_answer",
    "read_claim",
    "unchecked",
]
