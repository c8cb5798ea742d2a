"""What a page needs in order to read typed answers: the checker's language, as data."""

import re
from collections.abc import Sequence
from typing import Any

from logitbook.calculus.checker import mistakes
from logitbook.calculus.checker.rewriting import DERIVATIVES, WILDCARDS
from logitbook.calculus.formula import limits, numpy_dialect, spelling
from logitbook.calculus.formula.expression import (
    Binary,
    Call,
    Constant,
    Expr,
    Function,
    Negative,
    Variable,
)
from logitbook.calculus.formula.numpy_dialect import NUMPY_NAMES
from logitbook.calculus.formula.parser import Builder, Meaning
from logitbook.calculus.formula.shapes import Dim

from .exercise import number_text
from .exercise.answer import HEADLINES
from .exercise.sample_points import (
    SAMPLES,
    SPECIAL_CASES,
    TARGET,
    quantities_in,
    shapes_of,
    values_at,
)

Data = dict[str, Any]


def language() -> Data:
    """All that the exercises share."""
    quantities = quantities_in(NUMPY_NAMES)
    return {
        "limits": {
            "characters": limits.MOST_CHARACTERS,
            "brackets": limits.MOST_BRACKETS,
            "levels": limits.MOST_LEVELS,
            "digits": limits.MOST_DIGITS,
            "exponent": limits.LARGEST_EXPONENT,
            "index": limits.LARGEST_INDEX,
        },
        "superscripts": {chr(high): chr(low) for high, low in spelling.SUPERSCRIPTS.items()},
        "slips": _slips(spelling.SLIPS),
        "beforeFolding": spelling.BEFORE_FOLDING,
        "ambiguous": spelling.AMBIGUOUS,
        "words": {
            name: _word(meaning)
            for name, meaning in NUMPY_NAMES.items()
            if name not in (*quantities, *DERIVATIVES)
        },
        "numbers": {
            "words": list(number_text.NAMES),
            "rawSlips": _slips(number_text.RAW_SLIPS),
            "rawFaults": number_text.RAW_FAULTS,
            "slips": _slips(number_text.SLIPS),
            "faults": number_text.FAULTS,
            "doubts": number_text.DOUBTS,
            "plain": number_text.PLAIN,
            "unevenRows": number_text.UNEVEN_ROWS,
        },
        "methods": numpy_dialect.METHODS,
        "reshapes": numpy_dialect.RESHAPES,
        "wildcards": sorted(WILDCARDS),
        "rules": [rule._asdict() for rule in mistakes.RULES],
        "scales": [[scale, found._asdict()] for scale, found in mistakes.SCALES.items()],
        "slipsInPairs": mistakes.SLIPS,
        "specialCases": [case._asdict() for case in SPECIAL_CASES],
        "headlines": HEADLINES,
        "target": TARGET,
        "shapes": shapes_of(quantities),
        "points": [
            {"use": at.use, "sizes": {"N": at.N, "D": at.D}, "values": values_at(quantities, at)}
            for at in SAMPLES
        ],
    }


def _slips(slips: Sequence[tuple[str, object]]) -> list[tuple[str, str | None]]:
    """With groups named as JavaScript names them. The page has its own form of a function."""

    def translated(new: str) -> str:
        return re.sub(r"\\(\d)", r"$\1", new).replace(r"\g<0>", "$&")

    return [(old, translated(new) if isinstance(new, str) else None) for old, new in slips]


def _word(meaning: Meaning) -> Data:
    match meaning:
        case Dim(name):
            return {"dim": name}
        case Function(name, body=None):
            return {"primitive": name, "parameters": ["a"]}
        case Function(parameters=parameters, body=Expr() as body):
            return {"parameters": [a.tex for a in parameters], "body": _written(body)}
        case Builder(_, takes, usage):
            return {
                "does": next(name for name, other in NUMPY_NAMES.items() if other is meaning),
                "takes": [["size" if kind is Dim else "array" for kind in row] for row in takes],
                "usage": usage,
            }
    raise TypeError(meaning)


def _written(body: Expr) -> str:
    """The body of a function of numbers, as text."""
    match body:
        case Constant(value):
            return f"({value})"
        case Variable(tex=letter):
            return letter
        case Negative(operand):
            return f"(-{_written(operand)})"
        case Binary(op, left, right):
            return f"({_written(left)} {op} {_written(right)})"
        case Call(function, arguments):
            return f"{function.name}({', '.join(map(_written, arguments))})"
    raise TypeError(body)
