"""Logistic regression's gradient and Hessian, proved, and put to work in Newton's method."""

from logitbook.solver import fit

__all__ = ["fit"]
