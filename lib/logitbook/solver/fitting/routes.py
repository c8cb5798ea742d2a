"""Two routes to a verdict: a direct one for ordinary data, and a careful one for the rest.

They take the same Newton steps but for round-off. The direct one answers only when it has a proof.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from logitbook.solver.existence import RESOLVED, proves_minimum
from logitbook.solver.logistic import BLOCK, sigmoid
from logitbook.solver.newton import newton
from logitbook.solver.separation import NEGLIGIBLE, Blocks, separation
from logitbook.solver.step import curvatures
from logitbook.solver.trace import Array, Iterate, Objective, Stop, Trace, read_only

from . import advice
from .blocks import summed
from .conditioning import Basis, Coordinates, column_basis, whitened
from .inputs import Problem
from .result import Status

WELL_CONDITIONED = 1e-6
"""Curvatures above this leave some ten digits in H⁻¹ with no change of coordinates."""
DIRECT_STEPS = 12
ROUNDS = 4
STEPS_PER_ROUND = 60


@dataclass(frozen=True)
class Conclusion:
    status: Status
    message: str
    trace: Trace
    stderr: Array | None = None


def plain_objective(problem: Problem) -> Objective:
    """The loss as a function of w."""
    weights = problem.weights if problem.weighted else None
    identity = np.eye(len(problem.names))
    if _small(problem):  # Here a copy of X costs less than the calls that do without it.
        whole = [(slice(None), problem.with_ones(problem.features[:]))]
        return _with_ridge(summed(lambda: whole, problem.sign, weights, False), problem, identity)

    likelihood = summed(problem.features.blocks, problem.sign, weights, problem.intercept)
    objective = _with_ridge(likelihood, problem, identity)
    # The start is judged, then tested for conditioning, then stepped from: one pass serves all.
    remembered = lru_cache(maxsize=1)(lambda key: objective(np.frombuffer(key)))
    return lambda w: remembered(w.tobytes())


@np.errstate(all="ignore")  # Whatever overflows is left to the careful route.
def direct(problem: Problem, objective: Objective, w: Array) -> Conclusion | None:
    """Newton's method on the columns as they are. None unless it plainly reaches a minimum."""
    # Only a small problem can afford to find out at the end that the attempt was hopeless.
    if not _small(problem) and curvatures(objective(w)[2])[0].min() < WELL_CONDITIONED:
        return None
    trace = newton(objective, w, max_steps=DIRECT_STEPS, tolerance=_tolerance(problem))
    c, V = curvatures(trace[-1].hessian)
    if trace.stop is not Stop.SMALL_DECREMENT or c.min() < WELL_CONDITIONED:
        return None
    stderr = _row_lengths(V / np.sqrt(c))
    if _clear_minimum(problem, trace[-1], stderr, reach=float(problem.sizes @ stderr)):
        return _converged(problem, trace, stderr)
    return None


def careful(problem: Problem, w: Array) -> Conclusion:
    """Newton's method on independent, whitened columns, until its iterates prove a verdict.

    One round is nearly always enough. If the Hessian has drifted too far from the identity for a
    proof, as with a huge outlier, the next round whitens it afresh and looks closer.
    """
    basis, tolerance = column_basis(problem), _tolerance(problem)
    r = problem.weights / 4
    iterates: list[Iterate] = []
    for k in range(ROUNDS):
        frame = whitened(problem, basis, r)
        likelihood = summed(frame.blocks, problem.sign, problem.weights, intercept=False)
        objective = _with_ridge(likelihood, problem, frame.T)
        run = newton(
            objective, frame.S @ w, max_steps=STEPS_PER_ROUND, tolerance=tolerance / 100**k
        )
        iterates[-1:] = [frame.restored(iterate) for iterate in run]
        trace, w = Trace(tuple(iterates), run.stop), iterates[-1].w
        conclusion = _verdict(problem, basis, frame, run[-1], trace) or Conclusion(
            Status.MAX_STEPS, advice.UNDECIDED, trace
        )
        # In a run that was cut short, rows that look tied may yet come apart.
        unfinished = conclusion.status is Status.QUASI_SEPARATION and run.stop is Stop.MAX_STEPS
        if conclusion.status is not Status.MAX_STEPS and not unfinished:
            break
        for rows, Z in frame.blocks():
            z = Z @ run[-1].w
            r[rows] = problem.weights[rows] * np.maximum(sigmoid(z) * sigmoid(-z), 1e-30)

    if not basis.dependent:
        return conclusion
    dependence = advice.dependence(problem, basis)
    if conclusion.status is Status.CONVERGED:
        return Conclusion(Status.RANK_DEFICIENT, f"{advice.NOT_UNIQUE} {dependence}", trace)
    return Conclusion(conclusion.status, f"{conclusion.message} {dependence}", trace)


def _verdict(
    problem: Problem, basis: Basis, frame: Coordinates, last: Iterate, trace: Trace
) -> Conclusion | None:
    """What the last iterate, in the coordinates of `frame`, proves. The cheap test goes first."""
    c, V = curvatures(last.hessian)
    if not (last.decrement <= _tolerance(problem) and np.all(c > RESOLVED)):
        return _separated(problem, basis, trace)

    root = V / np.sqrt(c)  # H⁻¹ = root @ root.T, found where inverting H loses no digits.
    stderr = _row_lengths(frame.T @ root)
    with np.errstate(over="ignore"):
        reach = max(np.linalg.norm(Z @ root, axis=1).max() for _, Z in frame.blocks())
        if _clear_minimum(problem, last, stderr, reach):
            return _converged(problem, trace, stderr)
    # Separation goes next, so that points tied but for round-off do not count as overlapping.
    if conclusion := _separated(problem, basis, trace):
        return conclusion
    signed = (Z * problem.sign[rows, None] for rows, Z in frame.blocks())
    if all(proves_minimum(last, A, rank=len(c)) for A in signed):
        return _converged(problem, trace, stderr)
    return None


def _clear_minimum(problem: Problem, last: Iterate, stderr: Array, reach: float) -> bool:
    """The test of `proves_minimum`, passed by so much that no row need be looked at.

    `reach` is at least the largest √(xₙᵀH⁻¹xₙ), as Σⱼ sizeⱼ·stderrⱼ is. By Cauchy–Schwarz, every
    aₙ·d is then at most reach × decrement. The proof should also stand if round-off has blurred
    the rows, which could add to the decrement twice the blur times Σqₙ, itself at most L.
    """
    if problem.ridge:  # Only the intercept could run off, and only if there is one class.
        return not problem.intercept or bool(np.ptp(problem.sign))
    blur = NEGLIGIBLE * (problem.sizes @ stderr)
    return bool(reach * (last.decrement + 2 * blur * last.loss) < 0.5)


def _separated(problem: Problem, basis: Basis, trace: Trace) -> Conclusion | None:
    """The search for a separating direction."""
    # The weights can only run off along columns that no penalty holds back.
    free = [j for j in basis.columns if problem.penalty[j] == 0]

    def signed() -> Blocks:
        return ((rows, X[:, free] * problem.sign[rows, None]) for rows, X in problem.blocks())

    v = np.zeros(len(problem.names))
    separated, v[free] = separation(signed, trace[-1].w[free])
    if not separated.any():
        return None
    status = Status.COMPLETE_SEPARATION if separated.all() else Status.QUASI_SEPARATION
    return Conclusion(status, advice.separation(problem, separated, v), trace)


def _converged(problem: Problem, trace: Trace, stderr: Array) -> Conclusion:
    message = advice.convergence(problem, trace)
    return Conclusion(
        Status.CONVERGED, message, trace, None if problem.ridge else read_only(stderr)
    )


def _small(problem: Problem) -> bool:
    return len(problem.sign) * len(problem.names) <= BLOCK


def _tolerance(problem: Problem) -> float:
    """Scale with the weights, so that the lightest row matters, as far as 16 digits allow."""
    if not problem.weighted:
        return 1e-8
    counts = problem.weights
    return float(1e-8 * np.sqrt(max(min(counts.min(), 1), counts.sum() * 1e-12)))


def _with_ridge(likelihood: Objective, problem: Problem, T: Array) -> Objective:
    """Add the ridge to a loss in u. It is on w = Tu, so in u it need not be diagonal."""
    if not problem.ridge:
        return likelihood
    B = np.sqrt(problem.penalty)[:, None] * T
    P = B.T @ B

    def objective(u: Array) -> tuple[float, Array, Array]:
        L, g, H = likelihood(u)
        b = B @ u
        return L + float(b @ b) / 2, g + B.T @ b, H + P

    return objective


def _row_lengths(M: Array) -> Array:
    return np.asarray(np.hypot.reduce(M, axis=1, initial=0))  # Squares could overflow.
