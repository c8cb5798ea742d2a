"""Exercises that answer back, and the tools to set and grade them."""

from .marking import mark

__all__ = ["mark"]
