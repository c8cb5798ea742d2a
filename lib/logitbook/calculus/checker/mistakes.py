"""The usual mistakes, each as a change that would undo it.

In a pattern, a, b, c and d stand for any formula, and k for any number. Other letters stand for
whatever plays their part in the claim, as roles.py decides. A rule is tried at every place in a
wrong formula, and counts only if the result is right. Earlier rules win.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    mistake: str
    pattern: str
    repair: str
    hint: str
    """{part} is the part of the formula that matched, and {p} the claim's own letter for p."""
    everywhere: bool = False
    """Change every match at once."""


class Diagnosis(NamedTuple):
    mistake: str
    hint: str


SCALES = [
    Rule(
        "sign",
        "a",
        "-a",
        "The sign is wrong: one side is minus the other. {L} is minus the log-likelihood.",
    ),
    Rule("sign", "a", "-a", "The sign is wrong: one side is minus the other."),
    Rule(
        "mean for sum", "a", "a*N", "A factor of 1/{N} is out of place: {L} is a sum, not a mean."
    ),
    Rule("mean for sum", "a", "a*N", "A factor of 1/{N} is extra, or {N} is missing: sum or mean?"),
    Rule("mean for sum", "a", "a/N", "A factor of 1/{N} is missing, or {N} is extra: sum or mean?"),
]
"""These are tried on the whole formula alone."""

TRANSPOSE = "Check the transpose on {part}."
COMPLEMENT = "{p} and 1 - {p} are mixed up, at {part}. {p} is the probability of the label 1."
INNER = "An inner derivative is missing"
SPLIT = "A sum of products is not a product of sums: {part} separates factors of the same sample."
WEIGHTS = "{part} gives all samples one weight. Each needs its own, on a diagonal: use diag(…)."

RULES = [
    Rule(
        "±1 labels",
        "y",
        "2*y - 1",
        "This is the formula for ±1 labels, but {y} is 0 or 1 here. Write 2*{y} - 1 for the sign.",
        everywhere=True,
    ),
    Rule(
        "label for prediction",
        "y",
        "p",
        "The label {y} stands where the prediction {p} belongs. Some texts call the prediction y.",
        everywhere=True,
    ),
    Rule("label for prediction", "y", "p", "A label {y} stands where the prediction {p} belongs."),
    Rule("label for prediction", "p", "y", "A prediction {p} stands where the label {y} belongs."),
    Rule("p for 1 - p", "1 - p", "p", COMPLEMENT),
    Rule("p for 1 - p", "p", "1 - p", COMPLEMENT),
    Rule("p for 1 - p", "p", "1 - p", COMPLEMENT, everywhere=True),
    Rule("y for 1 - y", "y", "1 - y", "{y} and 1 - {y} are mixed up. {y} picks out class 1."),
    Rule(
        "sigmoid dropped", "z", "p", "The sigmoid is missing: {part} is a score, not a probability."
    ),
    Rule(
        "sigmoid dropped",
        "X @ w",
        "p",
        "The sigmoid is missing: {part} is a score, not a probability.",
    ),
    Rule("p for z", "p", "z", "The probability {p} stands where the score {z} belongs."),
    Rule("sign", "-a", "a", "There is a wrong sign, at {part}."),
    Rule("sign", "a - b", "a + b", "There is a wrong sign, at {part}."),
    Rule("sign", "a + b", "a - b", "There is a wrong sign, at {part}."),
    Rule("sign", "a", "-a", "A minus sign is missing, at {part}."),
    Rule(
        "* for @",
        "a * b",
        "a @ b",
        "In {part}, * multiplies entry by entry. A matrix product is @.",
    ),
    Rule(
        "* for @",
        "a * b * c",
        "a @ b @ c",
        "In {part}, * is entry by entry. A matrix product is @.",
    ),
    Rule(
        "outer for diag",
        "outer(a, b)",
        "diag(a * b)",
        "The outer product {part} couples different samples. Keep its diagonal: use diag(…).",
    ),
    Rule(
        "outer for diag",
        "diag(a * b)",
        "outer(a, b)",
        "{part} is diagonal, but an outer product belongs.",
    ),
    Rule("sum split", "sum(a) * sum(b)", "sum(a * b)", SPLIT),
    Rule("sum split", "sum(a) * (b @ ones(N))", "b @ a", SPLIT),
    Rule("sum split", "sum(a) * sum(M, 0)", "M.T @ a", SPLIT),
    Rule("inner for diag", "(a @ b) * (c @ d)", "c @ diag(a * b) @ d", WEIGHTS),
    Rule("inner for diag", "(a @ b) * c @ d", "c @ diag(a * b) @ d", WEIGHTS),
    Rule("inner for diag", "sum(a) * (c @ d)", "c @ diag(a) @ d", WEIGHTS),
    Rule("inner for diag", "sum(a) * c @ d", "c @ diag(a) @ d", WEIGHTS),
    Rule(
        "inner for outer",
        "a @ b",
        "outer(a, b)",
        "{part} is one number. The outer product is a matrix.",
    ),
    Rule("transpose", "a.T", "a", TRANSPOSE),
    Rule("transpose", "M", "M.T", TRANSPOSE),
    Rule("transpose", "M", "M.T", "The transposes are on the wrong {M}.", everywhere=True),
    Rule(
        "order", "a @ b", "b @ a", "The order in {part} is wrong: matrix products do not commute."
    ),
    Rule("transpose", "a", "a.T", "{part} is the transpose of what is needed: check the layout."),
    Rule(
        "broadcasting",
        "a",
        "a[:, None]",
        "Broadcasting lines {part} up with the last axis. To scale rows, add [:, None].",
    ),
    *(
        Rule("broadcasting", column, "a", "{part} is a column, where a 1-D vector belongs.")
        for column in ("a[:, None]", "a.reshape(-1, 1)", "a.reshape(n, 1)")
    ),
    Rule(
        "diag missing",
        "a",
        "diag(a)",
        "The vector {part} has to become a diagonal matrix: diag(…).",
    ),
    Rule("@ for *", "a @ b", "a * b", "In {part}, @ adds the products up. Entry by entry is *."),
    Rule("dropped factor", "p", "p*(1 - p)", "A factor 1 - {p} is missing: σ′ is {p}*(1 - {p})."),
    Rule("dropped factor", "1 - p", "p*(1 - p)", "A factor {p} is missing: σ′ is {p}*(1 - {p})."),
    Rule(
        "inner derivative", "a", "a*r", INNER + ": {p} changes with {z} at the rate {p}*(1 - {p})."
    ),
    Rule(
        "inner derivative",
        "a @ b",
        "a @ R @ b",
        INNER + " in {part}: the diagonal matrix of the sigmoid's slopes, {p}*(1 - {p}).",
    ),
    Rule("inner derivative", "a", "R @ a", INNER + ": the sigmoid's slopes, diag({p}*(1 - {p}))."),
    *(
        Rule("inner derivative", pattern, repair, INNER + ": {z} changes with {w} through {X}.")
        for pattern, repair in [
            ("a", "X.T @ a"),
            ("a", "a @ X"),
            ("a", "diag(a) @ X"),
            ("a", "X.T @ a @ X"),
            ("a", "X.T @ diag(a) @ X"),
            ("sum(a)", "X.T @ a"),
        ]
    ),
    Rule("extra factor", "a", "a/r", "There is one factor {p}*(1 - {p}) too many."),
    Rule("sum missing", "a", "sum(a)", "{part} has several entries. They have to be added up."),
    Rule("mean for sum", "mean(a)", "sum(a)", "{part} is a mean, where a sum belongs."),
    Rule(
        "mean for sum", "a / N", "a", "The factor of 1/{N} in {part} is out of place: sum or mean?"
    ),
    *(
        Rule("axis", f"sum(a, {k})", f"sum(a, {other})", "{part} adds along the wrong axis.")
        for k, other in ((0, 1), (1, 0), (-1, 0))
    ),
    Rule("axis", "sum(a)", "sum(a, 0)", "{part} adds up every entry. Give it an axis."),
    *(
        Rule(
            "residual for variance",
            pattern,
            "r",
            "The squared residual {part} equals the slope {p}*(1 - {p}) only on average.",
        )
        for pattern in ("(y - p)**2", "(p - y)**2")
    ),
    Rule(
        "gradient squared",
        "outer(a, a)",
        "H",
        "The outer product of first derivatives, {part}, is not a second derivative.",
    ),
    Rule("off-diagonal", "diag(diag(a))", "a", "{part} drops the entries off the diagonal."),
    *(
        Rule(
            "entrywise",
            f"{f}(diag(a))",
            f"diag({f}(a))",
            "In {part} the function acts entry by entry, on the zeros off the diagonal too.",
        )
        for f in ("exp", "sigmoid", "cosh", "softplus", "Phi", "phi", "cos")
    ),
    Rule(
        "entrywise", "a**-1", "inv(a)", "{part} inverts each entry. The matrix inverse is inv(…)."
    ),
    Rule("entrywise", "1/a", "inv(a)", "{part} inverts each entry. The matrix inverse is inv(…)."),
    Rule("entrywise", "a**2", "a @ a", "{part} squares each entry. A matrix product is @."),
    *(
        Rule(
            "number for identity",
            pattern,
            pattern.replace("k", "k*eye(n)"),
            "In {part} a number is added to every entry. For the diagonal alone, use eye({n}).",
        )
        for pattern in ("a + k", "k + a", "a - k", "k - a", "k")
    ),
    Rule("power", "a**b", "a", "The power in {part} does not belong."),
    Rule("inner derivative", "a", "M.T @ a", INNER + ": the chain rule brings a factor {M}.T."),
    Rule("constant factor", "a", "2*a", "A factor of 2 is missing, at {part}."),
    Rule("constant factor", "2*a", "a", "The 2 in {part} does not belong."),
    Rule("constant factor", "a", "a/2", "{part} is too large by a factor of 2."),
    Rule("extra factor", "a * b", "a", "There is an extra factor in {part}."),
    Rule("extra factor", "a * b", "b", "There is an extra factor in {part}."),
    Rule("extra term", "a + b", "a", "There is an extra term in {part}."),
    Rule("extra term", "a - b", "a", "There is an extra term in {part}."),
    Rule("power", "a", "a**2", "{part} should be squared."),
    Rule("dropped factor", "a", "t*a", "A factor {t} is missing, at {part}."),
    Rule("dropped term", "a", "a - y", "The labels are missing, at {part}."),
]

SLIPS = ("sign", "transpose", "* for @", "p for 1 - p", "label for prediction", "broadcasting")
"""Mistakes common enough to look for two at a time."""
