"""The two decisions in one Newton step: which way to go, and how far."""

import math

import numpy as np

from .trace import Array, Objective, Stop

FLAT = 1e-13
"""A curvature below this, once H has a unit diagonal, cannot be told from round-off."""
ARMIJO = 1e-4
"""The share of the fall promised by the slope that a step must deliver."""
ROUND_OFF = 1e-13
"""Two losses that differ by less than this share of their size count as equal."""


def finite(*values: float | Array) -> bool:
    for value in values:
        if isinstance(value, np.ndarray):
            if np.count_nonzero(np.isfinite(value)) < value.size:  # Quicker than .all() if small.
                return False
        elif not math.isfinite(value):
            return False
    return True


def curvatures(H: Array) -> tuple[Array, Array]:
    """Curvatures c and directions V (its columns) with VᵀHV = diag(c).

    H is first scaled to a unit diagonal, so that c does not depend on the features' units.
    """
    s = np.sqrt(np.abs(H.diagonal()))
    s[s < 1e-150] = 1.0  # Nothing to scale by, and the product of two such would underflow.
    scaled = H / (s[:, None] * s)
    c, V = np.linalg.eigh(scaled if finite(scaled) else np.nan_to_num(scaled))
    return c, V / s[:, None]


def newton_step(
    g: Array, H: Array, tolerance: float, *, downhill: bool
) -> tuple[Array, float, Stop | None]:
    """The step d with Hd = −g, the decrement √(gᵀH⁻¹g), and the reason to stop, if any.

    Along each direction of `curvatures` the step is −slope/curvature. Directions that are both
    flat and level are left alone, so a singular H does no harm. With `downhill`, the curvature
    is replaced by max(|curvature|, FLAT), which makes d point downhill whatever H is.
    """
    c, V = curvatures(H)
    slope = V.T @ g
    size = np.abs(c)
    flat = size < FLAT
    if np.count_nonzero(flat):
        slope[flat & (np.abs(slope) <= tolerance)] = 0.0
        if not downhill and slope[flat].any():
            return np.zeros(len(g)), 0.0, Stop.SINGULAR
        size[flat] = FLAT

    d = -V @ (slope / (size if downhill else np.copysign(size, c)))
    decrement = math.sqrt(slope @ (slope / size))
    if not finite(d, decrement):
        return np.zeros(len(g)), 0.0, Stop.OVERFLOW
    if decrement > tolerance:
        return d, decrement, None
    return d, decrement, Stop.NOT_A_MINIMUM if (c < -1e-8).any() else Stop.SMALL_DECREMENT


def step_length(
    objective: Objective,
    w: Array,
    L: float,
    d: Array,
    decrement: float,
    ahead: tuple[float, Array, Array],
) -> tuple[float, tuple[float, Array, Array]]:
    """The first t of 1, ½, ¼, … that lowers the loss enough (Armijo), and the objective there.

    `ahead` is the objective at w + d. The answer is t = 0 if no step will do.
    """
    t = 1.0
    # Near the minimum the fall is below the loss's last digit, yet the full step is still good.
    allowance = ROUND_OFF * abs(L)
    while not (finite(*ahead) and ahead[0] - L < allowance - ARMIJO * t * decrement**2):
        t, allowance = t / 2, 0.0
        if np.array_equal(w + t * d, w):
            return 0.0, ahead
        ahead = objective(w + t * d)
    return t, ahead
