"""`check`: the prover, opened to a reader's own formulas."""

from .claims import SECONDS, check, refuse_ambiguous
from .hints import first_equal
from .judging import judge

__all__ = ["SECONDS", "check", "first_equal", "judge", "refuse_ambiguous"]
