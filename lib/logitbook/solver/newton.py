"""Newton's method: go to the bottom of the quadratic model, and repeat."""

import numpy as np
from numpy.typing import ArrayLike

from .step import finite, newton_step, step_length
from .trace import Iterate, Objective, Stop, Trace


@np.errstate(all="ignore")  # Overflow is an outcome to report, not a fault.
def newton(
    objective: Objective,
    start: ArrayLike,
    *,
    line_search: bool = True,
    max_steps: int = 100,
    tolerance: float = 1e-8,
) -> Trace:
    """Minimise an objective w ↦ (L, g, H), and return every iterate.

    Without the line search every step has t = 1, as in the textbook.
    """
    w = np.array(start, dtype=float, ndmin=1)
    L, g, H = objective(w)
    if not finite(w, L, g, H):
        raise ValueError("The loss, gradient and Hessian must be finite at the start.")

    iterates: list[Iterate] = []
    while True:
        d, decrement, stop = newton_step(g, H, tolerance, downhill=line_search)  # Hd = −g
        if not stop and len(iterates) >= max_steps:
            stop = Stop.MAX_STEPS
        if stop:
            break

        t, ahead = 1.0, objective(w + d)
        if line_search:
            t, ahead = step_length(objective, w, L, d, decrement, ahead)
        if t == 0 or not finite(w + t * d, *ahead):
            stop = Stop.NO_DESCENT if t == 0 else Stop.OVERFLOW
            break

        iterates.append(Iterate(w, L, g, H, d, t, decrement))
        w = w + t * d
        L, g, H = ahead

    return Trace((*iterates, Iterate(w, L, g, H, d, 0.0, decrement)), stop)
