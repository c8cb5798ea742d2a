"""Marks a number, a vector or a matrix, given as a value or typed as text."""

import re

import numpy as np
from numpy.typing import NDArray

from logitbook.calculus.checker.dialect import formula
from logitbook.calculus.expression import parts
from logitbook.calculus.numeric import Evaluator, Undefined
from logitbook.calculus.typed import depths, mended
from logitbook.calculus.vocabulary import FUNCTIONS

from .exercise import Feedback, Number

NAMES = {name: FUNCTIONS[name] for name in ("exp", "ln", "sqrt", "sigma")}
NAMES |= {"log": FUNCTIONS["ln"], "sigmoid": FUNCTIONS["sigma"]}


def entries(text: str) -> list[str]:
    """Commas, semicolons and spaces between plain numbers part the entries."""
    text = re.sub(r"\]\s*\[", ",", mended(text)).replace("[", " ").replace("]", " ").strip()
    if text.startswith("(") and 0 not in depths(text)[:-1]:
        text = text[1:-1]
    found: list[str] = []
    for part in filter(str.strip, re.split("[,;]", text)):
        is_list = all(re.fullmatch(r"[-+]?[\d.][\d./e-]*", word) for word in part.split())
        found += part.split() if is_list else [part]
    return found


def value_of(text: str) -> float:
    e = formula(text, NAMES)
    here = Evaluator({}, {})
    try:
        # From the inside out, so that a tower of exponentials stops at its first huge storey.
        for part in sorted(parts(e), key=lambda part: len(parts(part))):
            if abs(here.value(part, {})) > 1e100:
                raise ValueError("That number is too large.")
    except Undefined as problem:
        raise ValueError(f"That has no value: it contains {problem}.") from None
    return float(here.value(e, {}))


def read_numbers(answer: object, size: int) -> NDArray[np.float64]:
    if not isinstance(answer, str):
        try:
            return np.array(answer, dtype=float)
        except (TypeError, ValueError, OverflowError):
            raise ValueError("Give a number, or a list of numbers.") from None
    if size == 1 and re.fullmatch(r"\s*[-−]?\d+,\d+\s*", answer):
        raise ValueError("Write a decimal point, and no comma.")
    return np.array([value_of(part) for part in entries(answer)])


def mark_number(spec: Number, answer: object) -> Feedback:
    right = np.array(spec.solution)
    try:
        given = read_numbers(answer, right.size)
    except ValueError as error:
        return Feedback("unreadable", str(error))

    def near(value: object, slack: float = 1.0) -> bool:
        a = np.ravel(np.array(value, dtype=float))
        reach = slack * spec.tolerance + 1e-12
        return a.size == given.size and bool(np.all(np.abs(a - given.ravel()) <= reach))

    if near(right):
        return Feedback("right")
    for wrong in spec.wrong:
        if near(wrong.answer):
            return Feedback("wrong", wrong.hint, wrong.mistake)
    if given.size != right.size:
        return Feedback("wrong", f"The answer has {right.size} entries, not {given.size}.", "shape")
    if near(-right):
        return Feedback("wrong", "The size is right, but the sign is wrong.", "sign")
    if near(right, slack=10):
        message = f"That is close. Keep more digits: it must be within {spec.tolerance:g}."
        return Feedback("wrong", message, "rounding")
    return Feedback("wrong", "It is none of the usual mistakes. Open a hint, and try again.")
