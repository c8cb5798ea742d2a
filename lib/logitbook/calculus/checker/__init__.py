"""`check`: the prover, opened to formulas that a reader writes in NumPy's style."""

from .claims import check

__all__ = ["check"]
