"""Exercises on Newton's method. See docs/exercises.md."""

from fractions import Fraction

import numpy as np

from logitbook.classroom.draw import Draw
from logitbook.classroom.exercise import Exercise, Number, Wrong


def worksheet(draw: Draw) -> Exercise:
    """book/worksheet.md prints this one, and reads its `values`."""
    x, y = draw.integers([-1, 0, 1, 2], -2, 3), draw.labels([0, 1, 0, 1])
    # The classes overlap, so the step heads for a minimum that exists.
    draw.require(x[y == 0].max() > x[y == 1].min() and x[y == 1].max() > x[y == 0].min())
    X, residual = np.column_stack([np.ones(4, dtype=int), x]), Fraction(1, 2) - y
    g, H = X.T @ residual, X.T @ X * Fraction(1, 4)
    det = H[0, 0] * H[1, 1] - H[0, 1] ** 2
    d = -np.array([[H[1, 1], -H[0, 1]], [-H[0, 1], H[0, 0]]]) @ g / det
    draw.require(d.all() and all(100 % entry.denominator == 0 for entry in d))
    z = X @ d.astype(float)
    return Exercise(
        title="One Newton step by hand",
        kind="compute",
        level="warm-up",
        values={"x": x, "y": y, "residual": residual, "g": g, "H": H, "det": det, "d": d}
        | {"before": 4 * np.log(2), "after": np.logaddexp(0, (1 - 2 * y) * z).sum()},
        statement=r"""
            Four samples have one feature, with values $<<x>>$, and the labels $<<y>>$. The model
            has an intercept. Take one full Newton step from $\mathbf w = \mathbf 0$, and give
            the new weights $(w_0, w_1)$.
        """,
        answer=Number(
            solution=d,
            wrong=[
                Wrong(-d, "sign", "That step goes uphill. Solve Hd = −g, with g = Xᵀ(p − y)."),
                Wrong(d / 4, "missing R", "The Hessian is XᵀRX, and here every p(1 − p) is 1/4."),
                Wrong(-g, "gradient step", "That is −g. Newton's step solves Hd = −g."),
                Wrong(
                    -g / np.diag(H),
                    "diagonal Hessian",
                    "The entries off the diagonal of H count too. Solve both equations together.",
                ),
            ],
        ),
        hints=[
            r"At $\mathbf w = \mathbf 0$ every $p_n$ is $\tfrac12$. What is $r_n = p_n(1 - p_n)$?",
            r"""
            Find $\mathbf g = \mathbf X^\top(\mathbf p - \mathbf y)$ and
            $\mathbf H = \tfrac14 \mathbf X^\top \mathbf X$, where the first column of $\mathbf X$
            is all ones. Then solve $\mathbf H \mathbf d = -\mathbf g$.
            """,
        ],
        worked=r"""
            Every $p_n$ is $\tfrac12$ and every $r_n$ is $\tfrac14$. The residuals are
            $<<residual>>$, so $\mathbf g = <<g>>$ and

            $$\mathbf H = \tfrac14 \mathbf X^\top \mathbf X = <<H>>.$$

            Its determinant is $<<det>>$, and $\mathbf H \mathbf d = -\mathbf g$ gives
            $\mathbf d = <<d>>$. We started from zero, so these are the new weights. The loss
            falls from $<<before>>$ to $<<after>>$.
        """,
        stumbles=["likelihood or loss"],
    )
