"""Decides whether two trees are equal for all sizes: by SymPy, and again in numbers."""

from .proof import SymbolicProof, prove
from .transcript import Transcript
from .trials import DIGITS, FAR, IRREGULAR, LEFT_AND_RIGHT, MANY_DIGITS, SMALL, Point, Wording, draw
from .verdict import Verdict, VerdictStatus, verify

__all__ = [
    "DIGITS",
    "FAR",
    "IRREGULAR",
    "LEFT_AND_RIGHT",
    "MANY_DIGITS",
    "SMALL",
    "Point",
    "SymbolicProof",
    "Transcript",
    "Verdict",
    "VerdictStatus",
    "Wording",
    "draw",
    "prove",
    "verify",
]
