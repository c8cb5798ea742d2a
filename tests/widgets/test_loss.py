"""A reader's own loss in the widget, and its generated twin against Python."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, ndtr

from logitbook.calculus import Loss
from logitbook.calculus.loss.javascript import javascript
from logitbook.calculus.loss.program import OPERATIONS
from logitbook.data import Dataset, blobs, tiny
from logitbook.widgets import LossWidget
from logitbook.widgets.core.bundle import read
from logitbook.widgets.loss import probability


@pytest.fixture(scope="module")
def losses():
    return {
        "Probit": Loss("-ln(Phi((2*y - 1)*z))"),
        "Poisson": Loss("exp(z) - y*z", labels="real"),
        "Exponential": Loss("exp(-(2*y - 1)*z)"),
        "</script><b>Squared": Loss("(sigma(z) - y)**2"),
    }


def test_the_twin_has_the_same_numbers_far_into_the_tails(browser, losses):
    sizes = np.concatenate([np.linspace(0, 10, 81), [20, 37, 40, 100, 700, 1e4]])
    z = np.concatenate([sizes, -sizes])
    others = [
        Loss("Phi(z)*sqrt(1 + z**2) + y*ln(2 + z**2) + ln(sigma(z))"),
        Loss("exp(z) - 1 + y*sinh(z/9)"),
        Loss("(1 - y)*exp(z) - y*ln(1 - exp(-exp(z)))"),
        Loss("2*z**2 + y*sin(z)"),
    ]
    page, used = browser.new_page(), set()
    for loss in [*losses.values(), *others]:
        for y, program in enumerate(loss._analysis.programs):
            used |= {name for name, _ in program.steps}
            twin = page.evaluate(
                """async ([operations, source, scores, y]) => {
                  const op = await import("data:text/javascript," + encodeURIComponent(operations));
                  const term = new Function("op", "return " + source)(op);
                  return scores.map((z) => { const out = []; term(z, y, out); return out; });
                }""",
                [read("families/operations.js"), javascript(program), z.tolist(), y],
            )
            np.testing.assert_allclose(np.transpose(twin), loss(z, y), rtol=1e-10, atol=1e-290)
    page.close()
    assert used == set(OPERATIONS)


def test_switching_and_editing_in_a_static_page_follow_python(show, losses):
    data = blobs(40, seed=3)
    page = show(LossWidget(data, losses))
    page.locator('[data-point="0"]').press("Delete")
    for name, loss in losses.items():
        page.get_by_role("button", name=name).click()
        trace = LossWidget(Dataset(data.X[1:], data.y[1:]), loss).trace
        expect(page.get_by_role("status")).to_contain_text(f"L = {trace[-1].loss:.6g}")
        expect(page.get_by_role("status")).to_contain_text(f"Converged in {trace.steps} steps")
        bent = int(np.sum(loss(data.design[1:] @ trace[-1].w, data.y[1:])[2] < 0))
        expect(page.locator(".lb-bent circle")).to_have_count(bent)
    assert bent > 0


@pytest.mark.parametrize(
    ("data", "outcome"),
    [
        (tiny(), "converged"),
        (blobs(20, distance=12), "separable"),
        (Dataset(tiny().X, np.ones(6)), "one_class"),
        (Dataset([(0, 0), (1, 1), (2, 2), (3, 3)], [0, 1, 0, 1]), "trough"),
        (Dataset([], []), "empty"),
    ],
)
def test_both_solvers_name_the_outcome(show, losses, data, outcome):
    chosen = {name: losses[name] for name in ("Probit", "Exponential")}
    page = show(LossWidget(data, chosen, options={"loss": "Exponential"}))
    expect(page.locator("[data-widget]")).to_have_attribute("data-outcome", outcome)
    page.get_by_role("button", name="Probit").click()
    expect(page.locator("[data-widget]")).to_have_attribute("data-solver", "javascript")
    expect(page.locator("[data-widget]")).to_have_attribute("data-outcome", outcome)


def test_the_shading_is_the_probability_that_the_loss_aims_at(losses):
    z = np.linspace(-6, 6, 25)
    wanted = [ndtr(z), np.minimum(np.exp(z), 1), expit(2 * z), expit(z)]
    for loss, p in zip(losses.values(), wanted, strict=True):
        np.testing.assert_allclose(probability(loss, z), p)


def test_python_switches_the_loss_and_refuses_an_unknown_one(losses):
    widget = LossWidget(tiny(), losses)
    widget.options = {"loss": "Exponential"}
    assert widget.trace[0].loss == 6
    with pytest.raises(ValueError, match="no loss 'hinge'"):
        widget.options = {"loss": "hinge"}
    assert widget.options == {"loss": "Exponential"}
    with pytest.raises(ValueError, match="Give a Loss"):
        LossWidget(tiny(), "exp(z)")
