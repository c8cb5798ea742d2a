"""f, f′ and f″ as one list of operations, which NumPy runs and a widget translates for the browser.

Nothing is compiled from text, and a part that the three formulas share is computed once.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray
from scipy import special

from .primitives import CORNER, Gap, Mills

Array = NDArray[np.float64]
Operand = int | float
"""An int is the place of an earlier value, and a float is itself."""


def _gap(u: Array, mills: Array) -> Array:
    gap = np.array(u + mills)
    far = u < -8
    if np.any(far):  # The sum cancels there, and Laplace's continued fraction converges quickly.
        x = -np.asarray(u)[far]
        gap[far] = reduce(lambda tail, k: k / (x + tail), range(20, 0, -1), np.zeros_like(x))
    return gap


def _sigma(u: Array) -> Array:
    p: Array = 1 / (1 + np.exp(-u))  # An overflow gives 0, in place of a number below 1e-308.
    return p


def _log_tail(v: Array) -> Array:
    u = np.exp(v)
    left = np.where(v < -40, v, np.log(-np.expm1(-u)))
    return np.where(v < 0, left, np.log1p(-np.exp(-u)))


def _tail_slope(v: Array) -> Array:
    u = np.exp(np.clip(v, -40, 7))  # Beyond these it is 1 and 0, to the last digit.
    slope: Array = u * np.exp(-u) / -np.expm1(-u)
    return slope


def _tail_bend(v: Array) -> Array:
    u, slope = np.exp(np.minimum(v, 7)), _tail_slope(v)
    # The sum cancels for a small u, where the series of Bernoulli numbers takes over.
    series = u / 2 + np.polyval([1 / 47900160, -1 / 1209600, 1 / 30240, -1 / 720, 1 / 12, 0], u * u)
    bend: Array = slope * np.where(u < 0.25, series, slope + u - 1)
    return bend


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "multiply": np.multiply,
    "divide": np.divide,
    "power": np.power,
    "exp": np.exp,
    "expm1": np.expm1,
    "log": np.log,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "sin": np.sin,
    "cos": np.cos,
    "sigma": _sigma,
    "logsigma": lambda u: np.minimum(u, 0) - np.log1p(np.exp(-np.abs(u))),
    "density": lambda u: np.exp(-u * u / 2) / math.sqrt(2 * math.pi),
    "normal": special.ndtr,
    "lognormal": special.log_ndtr,
    "mills": lambda u: math.sqrt(2 / math.pi) / special.erfcx(-u / math.sqrt(2)),
    "gap": _gap,
    "logtail": _log_tail,
    "tailslope": _tail_slope,
    "tailbend": _tail_bend,
}


@dataclass(frozen=True)
class Program:
    """Values 0 and 1 are z and y, and each step appends one more."""

    steps: tuple[tuple[str, tuple[Operand, ...]], ...]
    results: tuple[Operand, ...]

    def __call__(self, z: Array, y: Array | float) -> list[Array | float]:
        values = [z, y]

        def value(operand: Operand) -> Array | float:
            return values[operand] if isinstance(operand, int) else operand

        with np.errstate(all="ignore"):
            for name, operands in self.steps:
                values.append(OPERATIONS[name](*map(value, operands)))
        return list(map(value, self.results))


def compiled(formulas: Sequence[sp.Expr]) -> Program:
    steps: list[tuple[str, tuple[Operand, ...]]] = []
    places: dict[str, int] = {}

    def step(name: str, *operands: Operand) -> Operand:
        key = repr((name, operands))  # As text, since the place 2 must differ from the number 2.0.
        if key not in places:
            places[key] = len(steps) + 2
            steps.append((name, operands))
        return places[key]

    def fold(name: str, parts: Sequence[sp.Expr]) -> Operand:
        return reduce(lambda a, b: step(name, a, b), map(visit, parts))

    def visit(e: sp.Expr) -> Operand:
        if e.is_Symbol:
            return "zy".index(e.name)
        if e.is_Atom:
            if not e.is_real or not math.isfinite(float(e)):
                raise ValueError("The loss holds a number that is infinite, too large or not real.")
            return float(e)
        if e.is_Add:
            return fold("add", e.args)
        if e.is_Mul or (e.is_Pow and e.exp.is_negative):
            below = [f for f in sp.Mul.make_args(e) if f.is_Pow and f.exp.is_negative]
            top = fold("multiply", [f for f in sp.Mul.make_args(e) if f not in below] or [sp.S.One])
            return reduce(lambda a, f: step("divide", a, visit(1 / f)), below, top)
        if e.is_Pow:
            if e.exp in (2, 3, 4):
                return fold("multiply", [e.base] * int(e.exp))
            return step("power", visit(e.base), visit(e.exp))
        if isinstance(e, Gap):
            return step("gap", visit(e.args[0]), visit(Mills(e.args[0])))
        if (name := e.func.__name__.lower()) not in OPERATIONS:  # SymPy has made |a| of √(a²).
            raise ValueError(CORNER)
        return step(name, visit(e.args[0]))

    results = tuple(map(visit, formulas))
    return Program(tuple(steps), results)
