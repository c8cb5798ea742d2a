"""An exercise, and the kinds of answer that it may ask for. Each kind is one module."""

from .answer import HEADLINES as HEADLINES, Answer, AnswerCell, Feedback, Wrong
from .choice import Choice
from .code import Code
from .formula import Formula
from .model import STUMBLES, Exercise
from .number import Number
from .number_text import number_tables as number_tables
from .proof import Proof

KINDS: dict[str, type[Answer]] = {
    each.kind: each for each in (Choice, Code, Formula, Number, Proof)
}

__all__ = [
    "KINDS",
    "STUMBLES",
    "Answer",
    "AnswerCell",
    "Choice",
    "Code",
    "Exercise",
    "Feedback",
    "Formula",
    "Number",
    "Proof",
    "Wrong",
]
