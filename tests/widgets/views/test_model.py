"""Chapter 7's views, read back from the page and compared with NumPy."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import Dataset, blobs
from logitbook.solver import logistic, newton
from logitbook.widgets import NewtonWidget
from logitbook.widgets.logistic import profile

from ..geometry import go_to_step

VIEWS = ["data", "model", "digits", "race"]


def numbers(element, attribute="d"):
    text = element.get_attribute(attribute)
    return np.array(re.findall(r"-?[\d.]+(?:e-?\d+)?", text), dtype=float).reshape(-1, 2)


def full_steps(data):
    return newton(logistic(data.design, data.y), np.zeros(3), line_search=False)


def without_first(data):
    return Dataset(data.X[1:], data.y[1:])


def assert_model_is_drawn(page, data, k):
    here = full_steps(data)[k]
    fall = here.decrement**2 / 2
    expect(page.locator("[data-view=section]")).to_contain_text(f"= {fall:.3g}")
    panel = page.locator("[data-view=model]")
    contours = panel.locator(".lb-contours[data-samples='41'] path")
    expect(contours).to_have_count(3)
    origin, bottom = (
        numbers(panel.locator(f"[data-mark={name}]"), "transform") for name in ("here", "bottom")
    )

    def moves(pixels):
        return (pixels - origin) / (bottom - origin) * here.d[1:]

    # The ellipse of radius 1 is where the model, at its best u₀, is as high as the loss is now.
    u = moves(numbers(panel.locator("[data-radius='1']")))
    g, H = here.gradient, here.hessian
    u = np.column_stack([-(g[0] + u @ H[0, 1:]) / H[0, 0], u])
    assert len(u) > 60
    assert u @ g + np.sum(u @ H * u, axis=1) / 2 == pytest.approx(0, abs=1e-6 * fall)
    level = profile(data, 0, here.w[1:] + moves(numbers(contours.nth(1))))
    assert level == pytest.approx(here.loss, abs=0.02 * fall)

    section = page.locator("[data-view=section]")
    zero = numbers(section.locator(".lb-dot.lb-loss").first, "transform")
    promise = numbers(section.locator("[data-mark=promise]"), "transform")
    drawn = (numbers(section.locator("[data-mark=loss]")) - zero) / (promise - zero) * [1, -fall]
    objective = logistic(data.design, data.y)
    changes = [objective(here.w + t * here.d)[0] - here.loss for t in drawn[:, 0]]
    assert drawn[:, 1] == pytest.approx(changes, abs=0.01 * fall)


def test_the_model_and_the_loss_are_drawn_where_they_are_also_after_an_edit(show):
    page = show(NewtonWidget(blobs(), views=["data", "model"], line_search=False, step=3))
    assert_model_is_drawn(page, blobs(), 3)
    page.locator('[data-point="0"]').press("Delete")
    go_to_step(page, 3)
    assert_model_is_drawn(page, without_first(blobs()), 3)


def test_the_underlined_digits_are_those_of_the_minimum(show):
    trace = full_steps(blobs())
    page = show(NewtonWidget(blobs(), views=["digits"], line_search=False, step=6))
    goal = f"{trace[-1].w[2]:.12f}"
    cells = page.locator("[data-view=digits] td:nth-child(2)")
    expect(cells).to_have_text([f"{w:.12f}" for w in trace.path[:7, 2]])
    expect(cells.locator("b")).to_have_text([goal[:n] for n in (0, 0, 0, 2, 2, 5, 9)])
    errors = np.linalg.norm(trace.path - trace[-1].w, axis=1)
    expect(page.locator(".lb-formula")).to_contain_text(f"{errors[6] / errors[5] ** 2:.3g} ×")


def descent_steps(data, stretch):
    X = data.design * [1, 1, stretch]
    objective, least = logistic(X, data.y), full_steps(data)[-1].loss
    t, w, k = 4 / np.linalg.eigvalsh(X.T @ X)[-1], np.zeros(3), 0
    while (here := objective(w))[0] - least >= 1e-8:
        w, k = w - t * here[1], k + 1
    return f"Gradient descent: {k:,} steps"


def test_a_stretch_slows_gradient_descent_and_leaves_newton_alone(show):
    page = show(NewtonWidget(blobs(), views=["data", "race"], memory={"race": "junk"}))
    chart = page.locator("[data-view=race]")
    expect(chart).to_contain_text(descent_steps(blobs(), 1))
    before = numbers(chart.locator(".lb-racer.lb-ahead"))
    for _ in range(3):
        page.get_by_role("slider", name="Stretch").press("ArrowRight")
    expect(chart).to_contain_text(descent_steps(blobs(), 3))
    assert numbers(chart.locator(".lb-racer.lb-ahead")) == pytest.approx(before, abs=0.05)
    page.locator('[data-point="0"]').press("Delete")
    expect(chart).to_contain_text(descent_steps(without_first(blobs()), 3))


def test_awkward_data_show_no_nan_at_any_step(show, overshoot):
    awkward = [
        Dataset(np.empty((0, 2)), []),
        Dataset([[0, 1], [1, 0], [2, 2]], [1, 1, 1]),
        Dataset([[0, 0], [1, 1], [2, 2], [3, 3]], [0, 1, 0, 1]),
        Dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]),
        blobs(10, distance=12),
        overshoot,
    ]
    page = show(*(NewtonWidget(data, views=VIEWS, line_search=False) for data in awkward))
    for widget in page.locator("[data-widget]").all():
        widget.scroll_into_view_if_needed()
        slider = widget.get_by_role("slider", name="Newton step")
        last = int(slider.get_attribute("max"))
        for step in sorted({0, last // 2, max(last - 1, 0), last}):
            if last:
                slider.fill(str(step))
            drawn = widget.evaluate(
                "w => new Promise(done => requestAnimationFrame(() => done(w.innerHTML)))"
            )
            assert not re.search("NaN|Infinity|undefined", drawn)


def test_a_reader_who_steps_from_the_start_sees_each_result_once_it_is_reached(show):
    trace = full_steps(blobs())
    page = show(NewtonWidget(blobs(), views=["model", "digits"], line_search=False, step=0))
    section, fall = page.locator("[data-view=section]"), f"{trace[0].loss - trace[1].loss:.3g}"
    expect(section).to_contain_text("Promised")
    expect(section).not_to_contain_text(fall)
    page.get_by_role("button", name="Next step").click()
    expect(section).to_contain_text(f"Last time it fell {fall}")
    error = np.linalg.norm(trace[1].w - trace[-1].w)
    expect(page.locator("[data-view=digits] td").last).to_have_text(f"{error:.2g}")
