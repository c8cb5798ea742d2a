"""Exercises on the gradient. See docs/exercises.md."""

import numpy as np

from logitbook.classroom.draw import Draw
from logitbook.classroom.exercise import Code, Exercise, Formula, Number, Wrong


def gradient_at_zero(draw: Draw) -> Exercise:
    x, y = draw.integers([-1, 2, 3], -3, 4), draw.labels([0, 1, 1])
    X, residual = np.column_stack([np.ones(3), x]), 0.5 - y
    g = X.T @ residual
    return Exercise(
        title="The gradient at zero",
        kind="compute",
        level="warm-up",
        values={"x": x, "y": y, "residual": residual, "g0": g[0], "g1": g[1]},
        statement=r"""
            Three samples have one feature, with values $<<x>>$, and the labels $<<y>>$. The
            model has an intercept. Find the gradient $(g_0, g_1)$ at $\mathbf w = \mathbf 0$.
        """,
        answer=Number(
            solution=g,
            wrong=[
                Wrong(-g, "sign", "That is the gradient of the log-likelihood. Use p − y."),
                Wrong(g / 3, "mean for sum", "The loss is a sum, so do not divide by N."),
            ],
        ),
        hints=[
            "What is every score when the weights are zero? And every probability?",
            r"Find the residuals $p_n - y_n$, then use (2.9) with $x_{n0} = 1$.",
        ],
        worked=r"""
            Every score is 0, so every $p_n$ is $\tfrac12$ and the residuals are $<<residual>>$.
            Their sum is $g_0 = <<g0>>$. Multiplying each by its feature first gives
            $g_1 = <<g1>>$.
        """,
        stumbles=["likelihood or loss", "sum or mean"],
    )


def gradient_with_ridge(draw: Draw) -> Exercise:
    c = draw.pick(3, range(2, 10))
    return Exercise(
        title="A penalty on large weights",
        kind="derive",
        level="standard",
        values={"c": c, "twice": 2 * c},
        statement=r"Find the gradient of $L + <<c>> \sum_k w_k^2$.",
        answer=Formula(
            target=f"grad(L + {c}*sum(w**2))",
            solution=f"X.T @ (p - y) + {2 * c}*w",
            wrong=[
                Wrong(
                    f"X.T @ (p - y) + {2 * c}*sum(w)",
                    "bound index",
                    "Only the term k = j depends on weight j, so no sum is left.",
                )
            ],
        ),
        hints=[
            "Differentiate the two terms separately, by one weight $w_j$.",
            r"The derivative of $w_k^2$ by $w_j$ is $2 w_k \delta_{kj}$.",
        ],
        worked=r"""
            The first term gives (2.9). In the second, the delta picks out $k = j$ and leaves
            $<<twice>> w_j$. Stacking the entries gives
            $\mathbf X^\top(\mathbf p - \mathbf y) + <<twice>> \mathbf w$.
        """,
    )


def gradient_in_numpy(draw: Draw) -> Exercise:
    return Exercise(
        title="The gradient in NumPy",
        kind="code",
        level="standard",
        statement="""
            Write `gradient(X, y, w)`, with no loop. It returns an array of shape `(D,)`. You may
            use the book's `sigmoid`.
        """,
        answer=Code(
            solution="""
                def gradient(X, y, w):
                    return X.T @ (sigmoid(X @ w) - y)
            """,
            wrong=[
                Wrong(
                    """
                    def gradient(X, y, w):
                        return np.sum(sigmoid(X @ w) - y)
                    """,
                    "inner derivative",
                    "That is only the first entry. Each residual multiplies its own row of X.",
                )
            ],
        ),
        hints=["Compute the scores, the probabilities and the residuals.", "Finish with (2.12)."],
        worked="The scores, the residuals and (2.12) fit on one line.",
        stumbles=["losing X in the chain rule"],
    )
