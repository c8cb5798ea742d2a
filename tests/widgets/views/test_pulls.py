"""Each point's pull, under each loss."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit
from scipy.stats import norm

from logitbook.calculus import Loss
from logitbook.data import blobs
from logitbook.widgets import LossWidget, NewtonWidget

from ..geometry import AWKWARD, assert_sound, scattered

DATA = blobs(30, seed=3)
PULLS = {
    "Logistic": ("ln(1 + exp(z)) - y*z", lambda m: expit(-m)),
    "Probit": ("-ln(Phi((2*y - 1)*z))", lambda m: norm.pdf(m) / norm.cdf(m)),
    "Exponential": ("exp(-(2*y - 1)*z)", lambda m: np.exp(-m)),
}


def test_the_marks_and_the_formula_follow_the_loss(show):
    losses = {name: Loss(formula) for name, (formula, _) in PULLS.items()}
    page = show(LossWidget(DATA, losses, views=["pulls"]))
    panel = page.locator('[data-view="pulls"]')
    for name, (_, pull) in PULLS.items():
        page.get_by_role("button", name=name).click()
        m = (2 * DATA.y - 1) * (DATA.design @ LossWidget(DATA, losses[name]).trace[-1].w)
        for y in (0, 1):
            shown = m[(DATA.y == y) & (m <= 4)]
            drawn = scattered(page, "pulls", f".lb-pullers .lb-class{y}")
            assert drawn == pytest.approx(np.column_stack([shown, pull(shown)]), abs=1e-4)
        worst = pull(m.min())
        expect(panel).to_contain_text(f"{worst:.3g}, {worst / pull(m).mean():.2g} times the mean")
        assert set(panel.locator(".lb-label").all_text_contents()) == set(PULLS) - {name}


def test_awkward_runs_draw_soundly(show):
    widgets = [NewtonWidget(data, views=["pulls"], **settings) for data, settings in AWKWARD]
    assert_sound(show(*widgets, width=375))
