"""A result as a NumPy function."""

from .printing import source

__all__ = ["source"]
