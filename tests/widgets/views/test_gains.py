"""The existence test shows Python's gains, and never proves a minimum that is not there."""

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import Dataset, tiny
from logitbook.solver import logistic, newton
from logitbook.widgets import NewtonWidget

from ..geometry import AWKWARD, assert_sound, drag, shown_points

WALK = """async (slider) => {
  const seen = [];
  for (let step = 0; step <= slider.max; step++) {
    slider.value = step;
    for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type));
    for (const _ of "ab") await new Promise(requestAnimationFrame);
    const line = document.querySelector(".lb-gains-formula");
    seen.push([line.dataset.test, line.firstChild.textContent.split("=").at(-1).trim()]);
  }
  return seen;
}"""


def lowered(h):
    X = tiny().X.copy()
    X[2] = (1, h)
    return Dataset(X, tiny().y)


def walk(page, data):
    """The verdict at each step, after holding the first gains to Python's."""
    verdicts, shown = zip(*page.locator(".lb-player input").evaluate(WALK), strict=True)
    trace = newton(logistic(data.design, data.y), np.zeros(3))
    gains = [((2 * data.y - 1) * (data.design @ it.d)).max() for it in trace]
    np.testing.assert_allclose(np.array(shown[:4], dtype=float), gains[:4], rtol=6e-3)
    return verdicts


def test_overlap_is_proved_until_the_point_is_dragged_out(show):
    page = show(NewtonWidget(lowered(0.8), views=["gains"]), reduced_motion="reduce")
    assert walk(page, lowered(0.8)) == ("open", *["proved"] * 6)
    drag(page, '[data-point="2"]', 0, 130)
    expect(page.get_by_role("status")).to_contain_text("separable")
    assert set(walk(page, shown_points(page, tiny()))) == {"open"}


@pytest.mark.parametrize("data", [lowered(0.5), Dataset([[1, 0], [-1, 0]], [1, 0])])
def test_round_off_is_not_taken_for_a_proof(show, data):
    page = show(NewtonWidget(data, views=["gains"]), reduced_motion="reduce")
    assert "proved" not in walk(page, data)


def test_awkward_runs_and_a_ridge(show):
    cases = [(lowered(0.25), {"ridge": 1}), *AWKWARD]
    page = show(*[NewtonWidget(d, views=["gains"], **options) for d, options in cases], width=375)
    expect(page.locator(".lb-gains-formula").first).to_have_attribute("data-test", "ridge")
    assert_sound(page)
