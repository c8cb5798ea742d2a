"""A page's derivations: each step proved, and then displayed."""

from .board import Blackboard
from .derivation import Step
from .display import (
    Definitions,
    Derivation,
    Row,
    anchor,
    conditions,
    display_math,
    frame,
    math,
    prose,
    rows_html,
    script,
    style,
    working,
)
from .mathml import without_mathml
from .notation import TEXTBOOK
from .symbols import legend, sentence, with_inputs, written_symbols

__all__ = [
    "TEXTBOOK",
    "Blackboard",
    "Definitions",
    "Derivation",
    "Row",
    "Step",
    "anchor",
    "conditions",
    "display_math",
    "frame",
    "legend",
    "math",
    "prose",
    "rows_html",
    "script",
    "sentence",
    "style",
    "with_inputs",
    "without_mathml",
    "working",
    "written_symbols",
]
