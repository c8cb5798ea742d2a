"""Whether f″ can be negative: proved never, shown by a point, or left open."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import sympy as sp
from sympy.core.evalf import PrecisionExhausted

from .primitives import elementary, factored, one_fraction, z
from .program import compiled

SIZES = [*range(11), *(k / 8 for k in range(1, 161) if k % 8), 30, 50, 100, 300]
SCORES = np.array([sign * size for size in SIZES for sign in (1, -1)], dtype=float)
CONFIRMATIONS = 20


@dataclass(frozen=True)
class Curvature:
    convex: bool | None
    witness: tuple[float, float] | None
    sentence: str
    """With $TeX$."""


def _never_negative(e: sp.Expr) -> bool:
    def rootless(part: sp.Expr) -> bool:
        polynomial = part.is_Add and part.free_symbols == {z} and part.as_poly(z)
        exact = polynomial and (polynomial.domain.is_ZZ or polynomial.domain.is_QQ)
        return bool(exact) and polynomial.count_roots() == 0

    # A polynomial with no real root has everywhere the sign that it has at 0.
    signed = factored(e).replace(rootless, lambda p: p.subs(z, 0) * sp.Dummy(positive=True))
    return any(form.is_nonnegative for form in (e, signed, one_fraction(e)))


def curvature(cases: Mapping[float, sp.Expr]) -> Curvature:
    """`cases` holds f″ for each label at which a witness is sought. It may leave y open."""
    if all(map(_never_negative, set(cases.values()))):
        sentence = "Convex: $f''$ is never negative, by the signs of its factors and terms."
        return Curvature(True, None, sentence)
    for label, e in cases.items():
        [values] = compiled([e])(SCORES, float(label))
        for score in SCORES[np.broadcast_to(values, SCORES.shape) < 0][:CONFIRMATIONS]:
            # Round-off can make a negative number out of nothing, so SymPy must confirm it.
            exact = elementary(e).subs(
                {a: sp.Rational(score if a == z else label) for a in e.free_symbols}
            )
            try:
                value = exact.evalf(15, strict=True)
            except (PrecisionExhausted, ZeroDivisionError):
                continue
            if value.is_negative:
                sentence = (
                    f"Not convex: $f'' = {sp.latex(value.evalf(3))}$ at $z = {score:g}$, "
                    f"$y = {label:g}$. The Hessian can be indefinite."
                )
                return Curvature(False, (float(score), float(label)), sentence)
    sentence = "Convexity is undecided: no negative $f''$ was found, and no proof that it has none."
    return Curvature(None, None, sentence)
