"""A new view is one file, and a new loss is one family."""

import shutil
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from logitbook.data import blobs, tiny
from logitbook.widgets import NewtonWidget
from logitbook.widgets.core import bundle
from logitbook.widgets.logistic import Logistic

HERE = Path(__file__).parent


def test_a_view_is_found_by_name_with_its_needs_style_and_state(show, tmp_path, monkeypatch):
    static = shutil.copytree(bundle.STATIC, tmp_path / "static")
    shutil.copy(HERE / "mistakes.js", static / "views")
    (static / "views" / "mistakes.css").write_text(".lb .lb-mistakes { fill: none; }")
    monkeypatch.setattr(bundle, "STATIC", static)
    data = blobs()
    widget = NewtonWidget(data, views=["mistakes"], memory={"mistakes": True})
    wrong = int(np.sum((data.design @ widget.trace[-1].w > 0) != data.y))

    page = show(widget)
    rings = page.locator(".lb-mistakes circle")
    expect(rings).to_have_count(wrong)
    expect(rings.first).to_have_css("fill", "none")
    page.get_by_role("button", name="Mistakes").click()
    expect(rings).to_have_count(0)
    page.get_by_role("button", name="Reset").click()
    expect(rings).to_have_count(wrong)


class Squares(Logistic):
    script = (HERE / "squares.js").read_text()

    def objective(self, data, settings):
        X, y = data.design, data.y
        return lambda w: (np.sum((X @ w - y) ** 2) / 2, X.T @ (X @ w - y), X.T @ X)

    def terrain(self, data, settings, careful):
        return "minimum"


def test_another_loss_runs_through_both_solvers(show):
    data = tiny()
    page = show(NewtonWidget(data, family=Squares()))
    expect(page.get_by_role("status")).to_contain_text("Converged in 1 step.")
    page.locator('[data-point="0"]').press("Delete")
    [squared_error] = np.linalg.lstsq(data.design[1:], data.y[1:])[1]
    expect(page.get_by_role("status")).to_contain_text(f"L = {squared_error / 2:.6g}")
