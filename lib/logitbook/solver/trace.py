"""The record that Newton's method leaves: every point it visited, and why it stopped."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Objective = Callable[[Array], tuple[float, Array, Array]]
"""A function from the weights w (D,) to the loss L, gradient g (D,) and Hessian H (D, D)."""


def read_only(array: Array) -> Array:
    """A copy that cannot be changed in place."""
    copy = np.array(array, dtype=np.float64)
    copy.setflags(write=False)
    return copy


class Stop(StrEnum):
    """Why the loop ended."""

    SMALL_DECREMENT = "small_decrement"
    """Nothing is left to gain. That is also so far down a slope that has no bottom."""
    NOT_A_MINIMUM = "not_a_minimum"
    """The ground is level but curves down in some direction: a saddle or a maximum."""
    SINGULAR = "singular"
    """Hd = −g has no solution, and there is no line search to fall back on."""
    OVERFLOW = "overflow"
    """The next point, or the objective there, is not finite."""
    NO_DESCENT = "no_descent"
    """No step along d lowers the loss, which usually means that the gradient is wrong."""
    MAX_STEPS = "max_steps"


@dataclass(frozen=True, eq=False)
class Iterate:
    """One point of the path. The next is w + t·d; the last has t = 0."""

    w: Array
    loss: float
    gradient: Array
    hessian: Array
    d: Array
    t: float
    decrement: float
    """√(gᵀH⁻¹g). The quadratic model promises that the loss will fall by half its square."""

    def __post_init__(self) -> None:
        for name in ("w", "gradient", "hessian", "d"):
            object.__setattr__(self, name, read_only(getattr(self, name)))
        object.__setattr__(self, "loss", float(self.loss))


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """The iterates w⁽⁰⁾, w⁽¹⁾, …, indexed like a tuple. Every number in it is finite."""

    iterates: tuple[Iterate, ...]
    stop: Stop

    def __len__(self) -> int:
        return len(self.iterates)

    def __getitem__(self, k: int) -> Iterate:
        return self.iterates[k]

    def __iter__(self) -> Iterator[Iterate]:
        return iter(self.iterates)

    @property
    def steps(self) -> int:
        """The number of steps taken, one fewer than the points visited."""
        return max(len(self) - 1, 0)

    @property
    def path(self) -> Array:
        """The weights, one row for each iterate."""
        return np.array([iterate.w for iterate in self])

    @property
    def losses(self) -> Array:
        """The loss at each iterate."""
        return np.array([iterate.loss for iterate in self])

    def __repr__(self) -> str:
        rows = [
            f"{k:4}  {it.loss:16.10g}  {it.decrement:9.2e}  {it.t:9.3g}  "
            + " ".join(f"{weight:11.5g}" for weight in it.w)
            for k, it in enumerate(self)
        ]
        header = f"step  {'loss':>16}  decrement  {'t':>9}  {'w':>11}"
        return "\n".join([header, *rows, f"stopped: {self.stop}"])
