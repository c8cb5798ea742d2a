"""Both routes give Python's iterates, and the three notations show the same entry."""

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import Dataset, blobs, tiny
from logitbook.solver import logistic, newton, sigmoid
from logitbook.widgets import NewtonWidget


def numbers(locator):
    return np.array([float(text.replace("−", "-")) for text in locator.all_text_contents()])


def column(page, k):
    return numbers(page.locator(f".lb-iterates td:nth-of-type({k})").filter(has_not_text="stopped"))


@pytest.mark.parametrize("ridge", [0, 2])
def test_both_routes_give_pythons_iterates_before_and_after_an_edit(show, ridge):
    data = blobs()
    page = show(NewtonWidget(data, views=["data", "routes"], ridge=ridge))
    for rows in slice(None), slice(1, None):
        trace = NewtonWidget(Dataset(data.X[rows], data.y[rows]), ridge=ridge).trace
        expect(page.locator("[aria-current] td").first).to_have_text(f"{trace[-1].w[1]:.10f}")
        for route in 1, 2:
            assert np.allclose(column(page, route), trace.path[-7:, 1], rtol=0, atol=1e-10)
        page.locator('[data-point="0"]').press("Delete")


def test_a_slip_in_the_matrix_route_changes_that_route_alone(show):
    X, y = tiny().design, tiny().y
    right = logistic(X, y)
    slow = newton(
        lambda w: (*right(w)[:2], X.T @ np.diag(sigmoid(X @ w)) @ X), np.zeros(3), line_search=False
    )
    widget = NewtonWidget(tiny(), views=["routes"], line_search=False)
    page = show(widget)
    expect(page.locator(".lb-parted")).to_have_count(0)
    page.get_by_role("switch", name="Forget").check()
    expect(page.locator(".lb-totals")).to_have_text(
        f"By sums: 5 steps. By matrices: {slow.steps} steps."
    )
    assert np.allclose(column(page, 1), widget.trace.path[:, 1])
    assert np.allclose(column(page, 2), slow.path[[0, 1, 2, 3, 4, 5, -1], 1])


def test_an_entry_and_a_factor_are_the_same_in_all_three_notations(show):
    widget = NewtonWidget(tiny(), views=["notations"], step=1)
    page = show(widget)
    totals, H = page.locator("[data-total]"), widget.trace[1].hessian
    page.get_by_role("group", name="Row i").get_by_role("button", name="1").click()
    page.get_by_role("group", name="Column j").get_by_role("button", name="2").click()
    expect(totals).to_have_text([f"{H[1, 2]:.4g}"] * 2)
    tiles = numbers(page.locator('[data-matrix="result"] [data-tile]'))
    assert np.allclose(tiles, H.ravel(), atol=0.005)

    page.mouse.move(0, 0)
    page.get_by_role("button", name="X.T").press("Enter")
    expect(page.get_by_role("button", name="X.T")).to_be_focused()
    pressed = page.locator('[data-factor][aria-pressed="true"]')
    expect(pressed).to_have_text(["xn1", "X⊤", "X.T"])
    expect(pressed.first).not_to_have_css("box-shadow", "none")
    page.get_by_role("button", name="@").hover()
    expect(pressed.first).to_have_css("box-shadow", "none")

    page.get_by_role("button", name="Gradient").click()
    expect(totals).to_have_text([f"{widget.trace[1].gradient[1]:.4g}".replace("-", "−")] * 2)


def test_the_views_of_the_vector_chapters_survive_hard_runs_and_damaged_memory(show, overshoot):
    views = ["strips", "prediction", "chain", "routes", "notations"]
    junk = [None, "x", [1], {"row": 1e9, "layout": 3, "i": 7, "factor": [], "sorted": "no"}]
    cases = [blobs(0), Dataset(tiny().X, np.ones(6)), blobs(12), overshoot]
    page = show(
        *(
            NewtonWidget(data, views=views, line_search=False, memory=dict.fromkeys(views, memory))
            for data, memory in zip(cases, junk, strict=True)
        ),
        width=375,
    )
    for widget in page.locator("[data-widget]").all():
        widget.scroll_into_view_if_needed()
        expect(widget.locator("[data-total]")).to_have_count(2)
        assert not any(word in widget.inner_html() for word in ("NaN", "undefined", "Infinity"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
