"""Decides whether two trees are equal for all sizes: by SymPy, and again in numbers."""

from .convexity import Curvatures, is_semidefinite, never_negative
from .proof import SymbolicProof, prove
from .transcript import Transcript
from .trials import (
    DIGITS,
    FAR,
    IRREGULAR,
    LEFT_AND_RIGHT,
    MANY_DIGITS,
    SMALL,
    Point,
    Trials,
    Wording,
    draw,
)
from .verdict import TOO_LARGE, Verdict, VerdictStatus, verify, verify_under, verify_where_defined

__all__ = [
    "DIGITS",
    "FAR",
    "IRREGULAR",
    "LEFT_AND_RIGHT",
    "MANY_DIGITS",
    "SMALL",
    "TOO_LARGE",
    "Curvatures",
    "Point",
    "SymbolicProof",
    "Transcript",
    "Trials",
    "Verdict",
    "VerdictStatus",
    "Wording",
    "draw",
    "is_semidefinite",
    "never_negative",
    "prove",
    "verify",
    "verify_under",
    "verify_where_defined",
]
