"""`check`: the prover, opened to formulas that a reader writes in NumPy's style."""

from .claims import SECONDS, check, judge, read_both
from .hints import first_equal
from .rewriting import DERIVATIVES

__all__ = ["DERIVATIVES", "SECONDS", "check", "first_equal", "judge", "read_both"]
