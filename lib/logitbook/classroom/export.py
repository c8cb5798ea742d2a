"""What a page needs in order to mark answers, as data: the checker's language and each answer."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from logitbook.calculus import typed
from logitbook.calculus.checker import dialect, mistakes
from logitbook.calculus.checker.dialect import NAMES, formula
from logitbook.calculus.checker.rewriting import DERIVATIVES, WILDCARDS
from logitbook.calculus.expression import Binary, Call, Expr, Function, Negative, Variable, parts
from logitbook.calculus.expression import Number as Constant
from logitbook.calculus.parser import Builder, Meaning
from logitbook.calculus.shapes import Dim, ShapeError

from . import numerals
from .exercise import HEADLINES, Choice, Formula, Number, Wrong
from .formulas import TARGET, allowed_names, names_of
from .samples import SAMPLES, SPECIAL_CASES, Sample, entries

Data = dict[str, Any]


def language() -> Data:
    """All that the exercises share."""
    quantities = _quantities(NAMES)
    return {
        "limits": {
            "characters": typed.MOST_CHARACTERS,
            "brackets": typed.MOST_BRACKETS,
            "levels": typed.MOST_LEVELS,
            "digits": typed.MOST_DIGITS,
            "exponent": typed.LARGEST_EXPONENT,
            "index": typed.LARGEST_INDEX,
        },
        "superscripts": {chr(high): chr(low) for high, low in typed.SUPERSCRIPTS.items()},
        "slips": _slips(typed.SLIPS),
        "beforeFolding": typed.BEFORE_FOLDING,
        "ambiguous": typed.AMBIGUOUS,
        "words": {
            name: _word(meaning)
            for name, meaning in NAMES.items()
            if name not in (*quantities, *DERIVATIVES)
        },
        "numbers": {
            "words": list(numerals.NAMES),
            "rawSlips": _slips(numerals.RAW_SLIPS),
            "rawFaults": numerals.RAW_FAULTS,
            "slips": _slips(numerals.SLIPS),
            "faults": numerals.FAULTS,
            "doubts": numerals.DOUBTS,
            "plain": numerals.PLAIN,
            "unevenRows": numerals.UNEVEN_ROWS,
        },
        "methods": dialect.METHODS,
        "reshapes": dialect.RESHAPES,
        "wildcards": sorted(WILDCARDS),
        "rules": [rule._asdict() for rule in mistakes.RULES],
        "scales": [[scale, found._asdict()] for scale, found in mistakes.SCALES.items()],
        "slipsInPairs": mistakes.SLIPS,
        "specialCases": [case._asdict() for case in SPECIAL_CASES],
        "headlines": HEADLINES,
        "target": TARGET,
        "shapes": _shapes(quantities),
        "points": [
            {"use": at.use, "sizes": {"N": at.N, "D": at.D}, "values": _values(quantities, at)}
            for at in SAMPLES
        ],
    }


def answer(spec: Formula | Number | Choice) -> Data:
    match spec:
        case Formula():
            return _formula(spec)
        case Number():
            return {
                "kind": "number",
                "solution": np.ravel(spec.solution).tolist(),
                "tolerance": spec.tolerance,
                "wrong": [_wrong(wrong, np.ravel(wrong.answer).tolist()) for wrong in spec.wrong],
            }
        case Choice():
            letters = {option: letter for letter, option in spec.options.items()}
            listed = [_wrong(wrong, letters[wrong.answer]) for wrong in spec.wrong]
            return {"kind": "choice", "letter": spec.letter, "wrong": listed}


def _formula(spec: Formula) -> Data:
    names = names_of(spec)
    own = {name: e for name, e in _quantities(names).items() if e is not NAMES.get(name)}
    listed = {}
    for k, wrong in enumerate(spec.wrong):
        with suppress(ShapeError):  # Such an answer is recognised by its text.
            listed[f"wrong {k}"] = formula(wrong.answer, names)
    solution = formula(spec.solution, names)
    needed = [own[TARGET], solution, *(e for k, e in _quantities(names).items() if k in spec.using)]
    usable = [at for at in SAMPLES if all(entries(e, at) for e in needed)]
    if not any(at.use == "usual" for at in usable):
        raise ValueError(f"“{spec.solution}” or its target has no value at the sample points")
    involved = parts(own[TARGET], solution)
    return {
        "kind": "formula",
        "using": list(spec.using),
        "banned": [name for name in names if name not in allowed_names(spec, names)],
        "variables": [k for k, v in names.items() if isinstance(v, Variable) and v in involved],
        "wrong": [
            _wrong(wrong, " ".join(wrong.answer.split())) | {"name": f"wrong {k}"}
            for k, wrong in enumerate(spec.wrong)
        ],
        "shapes": _shapes(own | listed),
        "points": [
            _values(own | listed if at.use == "usual" else own, at) if at in usable else None
            for at in SAMPLES
        ],
    }


def _slips(slips: Sequence[tuple[str, object]]) -> list[tuple[str, str | None]]:
    """With groups named as JavaScript names them. The page has its own form of a function."""

    def translated(new: str) -> str:
        return re.sub(r"\\(\d)", r"$\1", new).replace(r"\g<0>", "$&")

    return [(old, translated(new) if isinstance(new, str) else None) for old, new in slips]


def _wrong(wrong: Wrong, given: object) -> Data:
    return {"answer": given, "mistake": wrong.mistake, "hint": wrong.hint}


def _quantities(names: Mapping[str, Meaning]) -> dict[str, Expr]:
    return {name: meaning for name, meaning in names.items() if isinstance(meaning, Expr)}


def _shapes(quantities: Mapping[str, Expr]) -> Data:
    return {name: [dim.name for dim in e.shape] for name, e in quantities.items()}


def _values(quantities: Mapping[str, Expr], at: Sample) -> Data:
    return {name: entries(e, at) for name, e in quantities.items()}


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
                "does": next(name for name, other in NAMES.items() if other is meaning),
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
