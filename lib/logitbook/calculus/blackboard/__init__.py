"""A page's derivations: each step proved, and then displayed."""

from .board import Blackboard
from .derivation import Step
from .display import (
    Definitions,
    Derivation,
    anchor,
    conditions,
    display_math,
    frame,
    math,
    prose,
    script,
    style,
)
from .mathml import without_mathml
from .notation import TEXTBOOK

__all__ = [
    "TEXTBOOK",
    "Blackboard",
    "Definitions",
    "Derivation",
    "Step",
    "anchor",
    "conditions",
    "display_math",
    "frame",
    "math",
    "prose",
    "script",
    "style",
    "without_mathml",
]
