"""Every formula that a figure writes, read as a reader would, against NumPy at the step on show."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from logitbook.data import blobs, species
from logitbook.runtime import PACKAGE
from logitbook.widgets import DerivativesWidget, NewtonWidget, SoftmaxWidget

from .geometry import go_to_step, settle

DATA = blobs(12, distance=1.5)
READ = r"""(lines) => {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    const parts = [...node.childNodes].map(read);
    if (node.matches(".lb-matrix")) return `[${parts.map((part) => part.trim()).join(", ")}]`;
    if (node.matches(".lb-fraction")) return `(${parts[0]})/(${parts[2]})`;
    return ({ SUB: "_", SUP: "^", SMALL: " " }[node.nodeName] ?? "") + parts.join("");
  };
  return lines.map(read).join(" ").replace(/\s+/g, " ").trim();
}"""
NUMBER = r"−?(?:\d+\.?\d*×)?10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|−?\d+\.?\d*"
POWERS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def written(page):
    settle(page)
    return page.locator(".lb-formula").evaluate_all(READ)


def assert_says(page, template, *values, digits=3):
    """The formulas hold these words and symbols, with these numbers at each #."""
    text = written(page)
    found = re.search(re.escape(template).replace(r"\#", f"({NUMBER})"), text)
    assert found, f"{template!r} is not in {text!r}"
    spelt = (
        re.sub(r"(×?)10(?=[⁻⁰¹²³⁴-⁹])", lambda m: "e" if m[1] else "1e", n) for n in found.groups()
    )
    shown = [float(number.translate(POWERS)) for number in spelt]
    assert shown == pytest.approx(np.hstack([[], *values]), rel=5.1 * 10**-digits, abs=1e-12), text


def at_step(widget, step):
    """From the weights alone, with none of the book's code."""
    X, y, w = DATA.design, DATA.y, widget.trace[step].w
    penalty = widget.ridge * np.array([0, 1, 1])

    def loss(w):
        return np.logaddexp(0, -(2 * y - 1) * (X @ w)).sum() + penalty @ w**2 / 2

    p = expit(X @ w)
    r, m = p * (1 - p), (2 * y - 1) * (X @ w)
    g, H = X.T @ (p - y) + penalty * w, X.T @ (r[:, None] * X) + np.diag(penalty)
    d, ridge = -np.linalg.solve(H, g), widget.ridge
    return SimpleNamespace(**locals())


def chain(page, s):
    page.get_by_role("button", name="Denominator").click()
    assert_says(page, "Column 1: (#, #, #)^⊤ = (#, #, #)^⊤ × #", s.r[0] * s.X[0], s.X[0], s.r[0])
    page.get_by_role("button", name="Numerator").click()
    assert_says(page, "Row 1: (#, #, #) = # × (#, #, #)", s.r[0] * s.X[0], s.r[0], s.X[0])


def costs(page, s):
    paid, right = np.logaddexp(0, -s.m), s.m > 0
    sums = [paid[~right].sum(), (~right).sum(), paid[right].sum(), right.sum()]
    if s.ridge:
        template = "L = ∑ℓ_n = # # not correct + # # correct + # penalty"
        assert_says(page, template, sums, s.loss(s.w) - paid.sum())
    else:
        assert_says(page, "L = ∑ℓ_n = # # not correct + # # correct", sums)


def curvature(page, s):
    for i, j in np.ndindex(3, 3):
        page.get_by_role("button", name=f"Row {i}, column {j}").click()
        shares = s.r * s.X[:, i] * s.X[:, j]
        term = "r_n" + "".join(f"x_n{k}" for k in (i, j) if k)
        if s.ridge and i == j != 0:
            rest, values = " + λ = # + #", [shares.sum(), s.ridge]
        elif shares.min() < 0:
            rest, values = " = # − #", [shares[shares > 0].sum(), -shares[shares < 0].sum()]
        else:
            rest, values = "", []
        assert_says(page, f"H_{i}{j} = ∑ {term}{rest} = #", values, s.H[i, j])


def digits(page, s):
    before, now = (
        np.linalg.norm(s.widget.trace[k].w - s.widget.trace[-1].w) for k in (s.step - 1, s.step)
    )
    assert_says(page, "e_new = C e^2: # = # × (#)^2", now, now / before**2, before)


def gains(page, s):
    gain = (2 * s.y - 1) * (s.X @ s.d)
    assert_says(page, f"max a_n^⊤d = a_{gain.argmax() + 1}^⊤d = #", gain.max())
    assert ("a minimum exists" in written(page)) == (gain.max() <= 1 and not s.ridge)


def model(page, s):
    promise, fall = -s.g @ s.d / 2, s.loss(s.w) - s.loss(s.w + s.d)
    template = "Promised fall: ½ν^2 = # In fact it fell #: #% of the promise"
    assert_says(page, template, promise, fall, 100 * fall / promise)


def prediction(page, s):
    predicted = s.r * (s.X @ s.d)
    error = np.linalg.norm(expit(s.X @ (s.w + s.d)) - s.p - predicted) / np.linalg.norm(predicted)
    assert_says(page, "Relative error (‖Δp − RXh‖)/(‖RXh‖) = #", error, digits=2)


def pulls(page, s):
    pull = expit(-s.m)
    assert_says(page, "Lowest margin: m = # Its pull is #,", s.m.min(), pull.max())
    assert_says(page, ", # times the mean", pull.max() / pull.mean(), digits=2)


def race(page, s):
    best, steps = at_step(s.widget, -1), s.widget.trace.steps
    low, *_, high = np.linalg.eigvalsh(best.H)
    assert_says(page, "Greatest ÷ least curvature at the minimum: #", high / low)
    gaps = [s.loss(here.w) - s.loss(best.w) for here in s.widget.trace]
    finish = next(k for k, gap in enumerate(gaps) if gap < 1e-8)
    assert_says(page, "Newton: # steps", finish)
    assert (f"its run goes on for {steps - finish} step" in written(page)) == (steps > finish)


def refits(page, s):
    if s.ridge:
        assert_says(page, "With a ridge there are no standard errors.")
    else:
        errors = np.sqrt(np.diag(np.linalg.inv(s.H)))
        assert_says(page, "s_1 = # s_2 = √(H^−1)_22 = #", errors[1:])


def residuals(page, s):
    n = int(re.search(r"\(p_(\d+)", written(page))[1])
    arrows = (s.p - s.y)[:, None] * s.X
    template = f"(p_{n} − y_{n})x_{n} = # [#, #, #] = [#, #, #]"
    assert_says(page, template, arrows[n - 1, 0], s.X[n - 1], arrows[n - 1])
    sums = [arrows[s.y == k].sum(axis=0) for k in (0, 1)]
    ridge, weights = (" + λ [0, #, #]", s.w[1:]) if s.ridge else ("", [])
    assert_says(page, f"g = [#, #, #] + [#, #, #]{ridge} = [#, #, #]", *sums, weights, s.g)


def starts(page, s):
    b = at_step(s.widget, s.step - 1)
    template = f"Step {s.step}: L(w + d) = # ≤ # = L(w) − α ν^2 passes"
    assert_says(page, template, b.loss(b.w + b.d), b.loss(b.w) + 1e-4 * b.g @ b.d)


def strips(page, s):
    (_, x1, x2), p = s.X[0], s.p[0]
    assert_says(page, "z_1 = # + # × # + # × (#) = #", *s.w[:2], x1, s.w[2], x2, s.X[0] @ s.w)
    assert_says(page, "p_1 = σ(z_1) = # 1 − p_1 = # r_1 = # × # = #", p, 1 - p, p, 1 - p, s.r[0])


def trough(page, s):
    ratio = -np.sign(np.cov(DATA.X.T)[0, 1]) * DATA.X[:, 0].std() / DATA.X[:, 1].std()
    v = np.array([-DATA.X.mean(axis=0) @ [1, ratio], 1, ratio])
    assert_says(page, "v = [#, #, #] v^⊤Hv = Σ r_n (x_n^⊤v)^2 = #", v, s.r @ (s.X @ v) ** 2)
    if s.ridge:
        assert_says(page, "the ridge adds #", s.penalty @ v**2)
    assert_says(page, "rank X = 3")


VIEWS = [chain, costs, curvature, digits, gains, model, prediction, pulls, race, refits]
VIEWS += [residuals, starts, strips, trough]


def test_no_view_with_a_formula_is_left_out():
    views = (PACKAGE / "widgets" / "static" / "views").glob("*.js")
    writers = {file.stem for file in views if "createFormula(" in file.read_text("utf-8")}
    assert writers == {view.__name__ for view in VIEWS} | {"blocks", "derivatives", "firth"}


@pytest.mark.parametrize("ridge", [0, 0.5])
@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.__name__)
def test_a_formula_is_true_of_each_step_however_it_was_reached(show, view, ridge):
    widget = NewtonWidget(DATA, views=[view.__name__], ridge=ridge)
    page = show(widget, reduced_motion="reduce")
    for step in (2, 1):
        go_to_step(page, step)
        view(page, at_step(widget, step))


def test_the_blocks_of_a_row_add_up_as_written(show):
    widget = SoftmaxWidget(species().sample(30), views=["blocks"], step=1)
    corners = widget.trace[1].hessian[0, ::3]
    assert_says(show(widget), "first row: # − # − # = 0", np.abs(corners))


def test_a_wrong_hessian_is_never_called_right_however_small_it_gets(show):
    def hessian(X, y, w):
        return -X.T @ ((expit(X @ w) * expit(-X @ w))[:, None] * X)

    widget = DerivativesWidget(DATA, hessian=hessian)
    page = show(widget)
    for step in range(widget.trace.steps + 1):
        go_to_step(page, step)
        assert not re.search(r"your H = \[[^]]*\] is right", written(page))
    go_to_step(page, 1)
    H = hessian(DATA.design, DATA.y, widget.trace[1].w).ravel()
    nine = ", ".join("#" * 9)
    assert_says(page, f"your H = [{nine}] but should be [{nine}]", H, -H)
