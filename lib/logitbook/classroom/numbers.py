"""Marks a number, a vector or a matrix, given as a value or typed as text."""

import numpy as np

from .exercise import Feedback, Number
from .numerals import doubt, read_entries


def mark_number(spec: Number, answer: object) -> Feedback:
    right = np.array(spec.solution)
    try:
        given = np.array(read_entries(answer) if isinstance(answer, str) else answer, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        advice = str(error) if isinstance(answer, str) else "Give a number, or a list of numbers."
        return Feedback("unreadable", advice)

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
        return _miscounted(answer, given.size, right.size)
    if near(-right):
        return Feedback("wrong", "The size is right, but the sign is wrong.", "sign")
    if near(right, slack=10):
        message = f"That is close. Keep more digits: it must be within {spec.tolerance:g}."
        return Feedback("wrong", message, "rounding")
    return Feedback("wrong", "It is none of the usual mistakes. Open a hint, and try again.")


def _miscounted(answer: object, given: int, size: int) -> Feedback:
    count = "is one number" if size == 1 else f"has {size} entries"
    message = f"The answer {count}, and yours has {given}."
    if isinstance(answer, str) and (advice := doubt(answer, given - size)):
        return Feedback("unreadable", f"{message} {advice}")
    return Feedback("wrong", message + " Put commas between entries." * (given < size), "shape")
