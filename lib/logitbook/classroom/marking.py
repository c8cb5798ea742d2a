"""Marks an answer of any kind."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from . import bank
from .exercise import KINDS, Answer, Feedback


def mark(key: str, answer: object, *, seed: str | None = None) -> Feedback:
    """Feedback on an answer to the exercise named `key`, with the numbers of `seed` if given.

    A wrong, blank or unreadable answer never raises, so a notebook runs on past it.
    """
    return _nudged(marked(bank.exercise(key, seed).answer, answer))


def mark_text(kind: str, stored: Mapping[str, Any], text: str) -> Feedback:
    """The same for what was typed into a page, which holds the stored answer."""
    spec = KINDS[kind].restored(stored)
    return _nudged(Feedback("blank") if is_blank(text) else spec.mark_text(text))


def _nudged(feedback: Feedback) -> Feedback:
    return replace(feedback, message=f"{feedback.message} {feedback.nudge}".strip())


def is_blank(answer: object) -> bool:
    return answer is None or answer is Ellipsis or (isinstance(answer, str) and not answer.strip())


def marked(spec: Answer, answer: object) -> Feedback:
    return Feedback("blank") if is_blank(answer) else spec.mark(answer)
