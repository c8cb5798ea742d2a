"""Marks an answer of any kind."""

from dataclasses import replace

from . import bank
from .exercise import Answer, Feedback


def mark(key: str, answer: object, *, seed: str | None = None) -> Feedback:
    """Feedback on an answer to the exercise named `key`, with the numbers of `seed` if given.

    A wrong, blank or unreadable answer never raises, so a notebook runs on past it.
    """
    feedback = marked(bank.exercise(key, seed).answer, answer)
    return replace(feedback, message=f"{feedback.message} {feedback.nudge}".strip())


def is_blank(answer: object) -> bool:
    return answer is None or answer is Ellipsis or (isinstance(answer, str) and not answer.strip())


def marked(spec: Answer, answer: object) -> Feedback:
    return Feedback("blank") if is_blank(answer) else spec.mark(answer)
