"""Marks an answer of any kind."""

from . import bank
from .exercise import Answer, Choice, Code, Feedback, Formula, Number, Proof
from .formulas import mark_formula
from .functions import mark_function
from .numbers import mark_number


def mark(key: str, answer: object, *, seed: str | None = None) -> Feedback:
    """Feedback on an answer to the exercise named `key`, with the numbers of `seed` if given.

    A wrong, blank or unreadable answer never raises, so a notebook runs on past it.
    """
    return marked(bank.exercise(key, seed).answer, answer)


def marked(spec: Answer, answer: object) -> Feedback:
    if answer is None or answer is Ellipsis or (isinstance(answer, str) and not answer.strip()):
        return Feedback("blank")
    match spec:
        case Formula():
            return mark_formula(spec, answer)
        case Number():
            return mark_number(spec, answer)
        case Choice():
            return mark_choice(spec, answer)
        case Code():
            return mark_function(spec, answer)
        case Proof():
            return Feedback("undecided", "A proof is marked by a person, with the marking guide.")


def mark_choice(spec: Choice, answer: object) -> Feedback:
    letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
    if letter not in spec.options:
        return Feedback("unreadable", f"Give one letter, in quotes: {', '.join(spec.options)}.")
    for wrong in spec.wrong:
        if wrong.answer == spec.options[letter]:
            return Feedback("wrong", wrong.hint, wrong.mistake)
    return Feedback("right")
