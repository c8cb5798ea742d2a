"""The usual mistakes, each as a change that would undo it.

In a pattern, a, b, c and d stand for any formula and f for any function. A rule is tried at every
place in a wrong formula, and counts only if the result is right. Earlier rules win.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    mistake: str
    pattern: str
    repair: str
    hint: str
    """{0} is the part of the formula that matched."""
    everywhere: bool = False
    """Change every match at once."""


class Diagnosis(NamedTuple):
    mistake: str
    hint: str


SIGN = "The sign is wrong: one side is minus the other. L is minus the log-likelihood."
SCALES = {
    "-1": Diagnosis("sign", SIGN),
    "N": Diagnosis("mean for sum", "A factor of 1/N is out of place: L is a sum, not a mean."),
    "1/N": Diagnosis("mean for sum", "A factor of 1/N is missing, or N is extra: sum or mean?"),
}
"""What it means if a formula is right once it is multiplied by this."""

TRANSPOSE = "Check the transpose on {0}: X is N×D, and the inner sizes of a product must agree."
COMPLEMENT = "p and 1 - p are mixed up, at {0}. p is the probability of the label 1."
INNER = "An inner derivative is missing"
SPLIT = "A sum of products is not a product of sums: {0} separates factors of the same sample."
WEIGHTS = "{0} gives all samples one weight. Each needs its own, on a diagonal: use diag(…)."

RULES = [
    Rule(
        "±1 labels",
        "y",
        "2*y - 1",
        "This is the formula for ±1 labels, but y is 0 or 1 here. Write 2*y - 1 for the sign.",
        everywhere=True,
    ),
    Rule(
        "label for prediction",
        "y",
        "p",
        "The label y stands where the prediction p belongs. Some texts call the prediction y.",
        everywhere=True,
    ),
    Rule("label for prediction", "y", "p", "A label y stands where the prediction p belongs."),
    Rule("label for prediction", "p", "y", "A prediction p stands where the label y belongs."),
    Rule("p for 1 - p", "1 - p", "p", COMPLEMENT),
    Rule("p for 1 - p", "p", "1 - p", COMPLEMENT),
    Rule("p for 1 - p", "p", "1 - p", COMPLEMENT, everywhere=True),
    Rule(
        "y for 1 - y", "y", "1 - y", "y and 1 - y are mixed up. y picks out the samples of class 1."
    ),
    Rule("sigmoid dropped", "z", "p", "The sigmoid is missing: {0} is a score, not a probability."),
    Rule(
        "sigmoid dropped",
        "X @ w",
        "p",
        "The sigmoid is missing: {0} is a score, not a probability.",
    ),
    Rule("p for z", "p", "z", "The probability p stands where the score z belongs."),
    Rule("sign", "-a", "a", "There is a wrong sign, at {0}."),
    Rule("sign", "a - b", "a + b", "There is a wrong sign, at {0}."),
    Rule("sign", "a + b", "a - b", "There is a wrong sign, at {0}."),
    Rule("sign", "a", "-a", "A minus sign is missing, at {0}."),
    Rule(
        "* for @", "a * b", "a @ b", "In {0}, * multiplies entry by entry. A matrix product is @."
    ),
    Rule(
        "* for @", "a * b * c", "a @ b @ c", "In {0}, * is entry by entry. A matrix product is @."
    ),
    Rule(
        "outer for diag",
        "outer(a, b)",
        "diag(a * b)",
        "The outer product {0} couples different samples. Only its diagonal belongs: use diag(…).",
    ),
    Rule(
        "outer for diag",
        "diag(a * b)",
        "outer(a, b)",
        "{0} is diagonal, but an outer product belongs.",
    ),
    Rule("sum split", "sum(a) * sum(b)", "sum(a * b)", SPLIT),
    Rule("sum split", "sum(a) * (b @ ones(N))", "b @ a", SPLIT),
    Rule("sum split", "sum(a) * sum(X, b)", "X.T @ a", SPLIT),
    Rule("inner for diag", "(a @ b) * (c @ d)", "c @ diag(a * b) @ d", WEIGHTS),
    Rule("inner for diag", "(a @ b) * c @ d", "c @ diag(a * b) @ d", WEIGHTS),
    Rule("inner for diag", "sum(a) * (c @ d)", "c @ diag(a) @ d", WEIGHTS),
    Rule("inner for diag", "sum(a) * c @ d", "c @ diag(a) @ d", WEIGHTS),
    Rule(
        "inner for outer",
        "a @ b",
        "outer(a, b)",
        "{0} is one number. The outer product is a matrix.",
    ),
    Rule("transpose", "a.T", "a", TRANSPOSE),
    Rule("transpose", "X", "X.T", TRANSPOSE),
    Rule("transpose", "X", "X.T", "The transposes are on the wrong X: X is N×D.", everywhere=True),
    Rule("order", "a @ b", "b @ a", "The order in {0} is wrong: matrix products do not commute."),
    Rule("transpose", "a", "a.T", "{0} is the transpose of what is needed: check the layout."),
    Rule(
        "broadcasting",
        "a",
        "a[:, None]",
        "Broadcasting lines {0} up with the last axis. To scale rows, add [:, None].",
    ),
    Rule("broadcasting", "a[:, None]", "a", "{0} is a column, where a 1-D vector belongs."),
    Rule(
        "diag missing", "a", "diag(a)", "The vector {0} has to become a diagonal matrix: diag(…)."
    ),
    Rule("@ for *", "a @ b", "a * b", "In {0}, @ adds the products up. Entry by entry is *."),
    Rule("dropped factor", "p", "p*(1 - p)", "A factor 1 - p is missing: σ′ is p*(1 - p)."),
    Rule("dropped factor", "1 - p", "p*(1 - p)", "A factor p is missing: σ′ is p*(1 - p)."),
    Rule("inner derivative", "a", "a*r", INNER + ": p changes with z at the rate p*(1 - p)."),
    Rule(
        "inner derivative",
        "a @ b",
        "a @ R @ b",
        INNER + " in {0}: the diagonal matrix of the sigmoid's slopes, p*(1 - p).",
    ),
    Rule("inner derivative", "a", "R @ a", INNER + ": the sigmoid's slopes, diag(p*(1 - p))."),
    *(
        Rule("inner derivative", pattern, repair, INNER + ": z changes with w through X.")
        for pattern, repair in [
            ("a", "X.T @ a"),
            ("a", "a @ X"),
            ("a", "diag(a) @ X"),
            ("a", "X.T @ a @ X"),
            ("a", "X.T @ diag(a) @ X"),
            ("sum(a)", "X.T @ a"),
        ]
    ),
    Rule("extra factor", "a", "a/r", "There is one factor p*(1 - p) too many."),
    Rule(
        "sum missing", "a", "sum(a)", "{0} has an entry for each sample. They have to be added up."
    ),
    Rule(
        "mean for sum", "mean(a)", "sum(a)", "{0} has a factor of 1/N, but L is a sum, not a mean."
    ),
    Rule("mean for sum", "a / N", "a", "The factor of 1/N in {0} is out of place: L is a sum."),
    Rule("axis", "sum(a, b)", "sum(a, 1 - b)", "{0} adds along the wrong axis."),
    Rule("axis", "sum(a)", "sum(a, 0)", "{0} adds up every entry. Give it an axis."),
    *(
        Rule(
            "residual for variance",
            pattern,
            "r",
            "The squared residual {0} equals the slope p*(1 - p) only on average over the labels.",
        )
        for pattern in ("(y - p)**2", "(p - y)**2")
    ),
    Rule(
        "gradient squared",
        "outer(a, a)",
        "H",
        "The outer product of first derivatives, {0}, is not a second derivative.",
    ),
    Rule("off-diagonal", "diag(diag(a))", "a", "{0} drops the entries off the diagonal."),
    Rule(
        "entrywise",
        "f(diag(a))",
        "diag(f(a))",
        "In {0} the function acts entry by entry, on the zeros off the diagonal too.",
    ),
    Rule("entrywise", "a**-1", "inv(a)", "{0} inverts each entry. The matrix inverse is inv(…)."),
    Rule("entrywise", "1/a", "inv(a)", "{0} inverts each entry. The matrix inverse is inv(…)."),
    Rule("entrywise", "a**2", "a @ a", "{0} squares each entry. A matrix product is @."),
    *(
        Rule(
            "number for identity",
            "a",
            f"a*eye({size})",
            "{0} is added to every entry, but belongs on the diagonal: use eye(…).",
        )
        for size in "DN"
    ),
    Rule("power", "a**b", "a", "The power in {0} does not belong."),
    Rule("constant factor", "a", "2*a", "A factor of 2 is missing, at {0}."),
    Rule("constant factor", "a", "a/2", "{0} is too large by a factor of 2."),
    Rule("extra factor", "a * b", "a", "There is an extra factor in {0}."),
    Rule("extra factor", "a * b", "b", "There is an extra factor in {0}."),
    Rule("extra term", "a + b", "a", "There is an extra term in {0}."),
    Rule("extra term", "a - b", "a", "There is an extra term in {0}."),
    Rule("dropped term", "a", "a - y", "The labels are missing, at {0}."),
]

SLIPS = ("sign", "transpose", "* for @", "p for 1 - p", "label for prediction", "broadcasting")
"""Mistakes common enough to look for two at a time."""
