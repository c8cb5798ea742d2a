"""The published widget, opened from disk in Chromium and used as a reader would."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from logitbook.data import Dataset, blobs, gentoo, penguins, tiny
from logitbook.widgets import NewtonWidget

from .geometry import settle

# The player counts time in frames, at most 100 ms for each, and a step takes it 900 ms.
LONGER_THAN_A_STEP = """async () => {
    for (let [spent, before] = [0, performance.now()]; spent < 1200; ) {
        const now = await new Promise(requestAnimationFrame);
        [spent, before] = [spent + Math.min(now - before, 100), now];
    }
}"""


def status(page):
    return page.get_by_role("status")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def point(page, n):
    return page.locator(f'[data-point="{n}"]')


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


def shown_data(page):
    """The points as a screen reader hears them: "Point 3, class 0, at 1, 1"."""
    rows = np.array(
        [numbers(mark.get_attribute("aria-label")) for mark in page.locator("[data-point]").all()]
    )
    return Dataset(rows[:, 2:], rows[:, 1])


def assert_refitted(page, **settings):
    """The twin has fitted the points on show, to the digits in which they are announced."""
    expect(page.locator("[data-widget]")).to_have_attribute("data-solver", "javascript")
    settle(page)
    data = shown_data(page)
    loss, *w = (numbers(b)[0] for b in page.locator(".lb-numbers b").all_inner_texts()[1:])
    best = NewtonWidget(data, **settings).trace[-1]
    np.testing.assert_allclose([loss, *w], [best.loss, *best.w], rtol=5e-3, atol=5e-3)
    return data


def test_it_opens_on_pythons_fit_with_the_boundary_in_its_place(show):
    page = show(NewtonWidget(tiny()))
    expect(page.locator("[data-widget]")).to_have_attribute("data-solver", "python")
    expect(status(page)).to_contain_text("Converged in 5 steps")
    expect(page.locator(".lb-still")).to_be_hidden()
    expect(page.locator("[data-view=weights]")).to_contain_text("profile")
    origin, unit = (
        np.array(numbers(point(page, n).get_attribute("transform"))[:2]) for n in (1, 2)
    )
    ends = np.reshape(numbers(page.locator(".lb-boundary").get_attribute("d")), (2, 2))
    w = NewtonWidget(tiny()).trace[-1].w
    np.testing.assert_allclose(w[0] + (ends - origin) / (unit - origin) @ w[1:], 0, atol=1e-9)


def test_a_drag_refits_before_the_button_is_released_and_reset_undoes_it(show):
    page = show(NewtonWidget(tiny()))
    before, start = status(page).inner_text(), centre(point(page, 1))
    one_unit = centre(point(page, 1))[0] - centre(point(page, 0))[0]
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + one_unit / 2, start[1], steps=4)
    np.testing.assert_allclose(assert_refitted(page).X[1], [0.5, 0], atol=0.01)
    page.mouse.up()
    press(page, "Reset")
    np.testing.assert_array_equal(assert_refitted(page).X, tiny().X)
    assert status(page).inner_text() == before


def test_the_mouse_adds_relabels_and_removes(show):
    page = show(NewtonWidget(tiny()))
    press(page, "Add class 1")
    page.mouse.click(*(centre(point(page, 0)) + centre(point(page, 3))) / 2)
    data = assert_refitted(page)
    np.testing.assert_allclose([*data.X[6], data.y[6]], [-0.5, 0.5, 1], atol=0.02)
    press(page, "Relabel")
    page.mouse.click(*centre(point(page, 5)))
    assert assert_refitted(page).y.tolist() == [0, 0, 0, 1, 1, 0, 1]
    press(page, "Remove")
    page.mouse.click(*centre(point(page, 1)))
    assert assert_refitted(page).y.tolist() == [0, 0, 1, 1, 0, 1]


def swipe(page, target):
    """A finger goes 40 pixels up and to the right. Returns where it began."""
    session, (x, y) = page.context.new_cdp_session(page), centre(target)
    for kind, shift in [("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchEnd", 0)]:
        fingers = [] if kind == "touchEnd" else [{"x": x + shift, "y": y - shift}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    return x, y


@pytest.mark.parametrize(
    ("view", "handle"), [("costs", '[data-grip="0"]'), ("starts", ".lb-starts-handle")]
)
def test_a_finger_drags_the_handles_too(show, view, handle):
    page = show(NewtonWidget(tiny(), views=[view], start=(0, 0.1, 1)), width=375, has_touch=True)
    x, y = swipe(page, page.locator(handle))
    expect(page.locator("[data-widget]")).to_have_attribute("data-solver", "javascript")
    settle(page)
    np.testing.assert_allclose(centre(page.locator(handle)), [x + 40, y - 40], atol=1)


def test_contours_follow_a_held_point_and_sharpen_when_it_is_let_go(show):
    page = show(NewtonWidget(blobs(200)))
    contours, (x, y) = page.locator(".lb-contours"), centre(point(page, 0))
    innermost = contours.locator("path").last
    page.mouse.move(x, y)
    page.mouse.down()
    for shift in (20, 40):
        before = innermost.get_attribute("d")
        page.mouse.move(x + shift, y - shift, steps=3)
        expect(innermost).not_to_have_attribute("d", before)
        expect(contours).to_have_attribute("data-samples", "9")
    page.mouse.up()
    expect(contours).to_have_attribute("data-samples", "41")


def test_a_finger_drags_and_taps_on_a_phone(show):
    page = show(NewtonWidget(tiny()), width=375, has_touch=True)
    x, y = swipe(page, point(page, 1))
    assert_refitted(page)
    np.testing.assert_allclose(centre(point(page, 1)), [x + 40, y - 40], atol=1)
    page.get_by_role("button", name="Add class 0").tap()
    page.touchscreen.tap(x + 90, y - 20)
    expect(page.locator("[data-point]")).to_have_count(7)
    page.get_by_role("button", name="Relabel").tap()
    page.touchscreen.tap(*centre(point(page, 0)))
    assert assert_refitted(page).y.tolist() == [1, 0, 0, 1, 1, 1, 0]
    page.get_by_role("button", name="Remove").tap()
    page.touchscreen.tap(*centre(point(page, 6)))
    expect(page.locator("[data-point]")).to_have_count(6)


def test_the_keyboard_does_all_that_the_mouse_does(show):
    page = show(NewtonWidget(tiny()))
    for key in ["Tab"] * 6 + ["n", "ArrowRight", "Shift+ArrowUp"]:
        page.keyboard.press(key)
    expect(point(page, 1)).to_be_focused()
    expect(page.locator(".lb-halo")).to_be_visible()
    assert (assert_refitted(page).X[1] > 0).all()
    for key in ["a", "Enter"]:
        page.keyboard.press(key)
    assert assert_refitted(page).y.tolist() == [0, 0, 0, 1, 1, 1, 1]
    for _ in range(7):
        page.keyboard.press("Delete")
    expect(status(page)).to_contain_text("There are no points")
    page.keyboard.press("Enter")  # The focus has moved to the first Add button.
    expect(status(page)).to_contain_text("Only one class")
    expect(point(page, 0)).to_be_focused()


def test_the_player_steps_scrubs_plays_and_pauses(show):
    page = show(NewtonWidget(tiny()))
    press(page, "First step")
    expect(status(page)).to_contain_text("Step 0 of 5 loss L = 4.15888")
    press(page, "Next step")
    expect(status(page)).to_contain_text("w₀ = −1 w₁ = 1 w₂ = 0.6667")
    page.get_by_role("slider").fill("4")
    press(page, "Previous step")
    expect(status(page)).to_contain_text("Step 3 of 5")
    press(page, "Play")
    expect(status(page)).to_contain_text("Step 5 of 5", timeout=20_000)
    press(page, "Play")  # from the start again
    press(page, "Pause")
    paused = status(page).inner_text()
    page.evaluate(LONGER_THAN_A_STEP)
    assert "Step 5" not in paused
    assert status(page).inner_text() == paused


def test_the_settings_cure_divergence_and_apply_the_ridge(show, overshoot):
    page = show(NewtonWidget(overshoot, line_search=False, views=["data", "settings"]))
    expect(status(page)).to_contain_text("diverge")
    page.get_by_label("Line search").check()
    expect(status(page)).to_contain_text("Converged")
    page.get_by_role("slider", name="Ridge").fill("7")
    assert_refitted(page, ridge=1)


AWKWARD = {
    "no points": lambda: NewtonWidget(Dataset([], [])),
    "one class": lambda: NewtonWidget(Dataset([(2, 3)], [1]), ridge=1),
    "are separable": lambda: NewtonWidget(gentoo().sample(30)),
    "quasi-separable": lambda: NewtonWidget(
        Dataset([(0, 0), (0, 1), (1, 0), (1, 0), (2, 0), (2, 1)], [0, 0, 0, 1, 1, 1])
    ),
    "collinear": lambda: NewtonWidget(Dataset([(k, 5) for k in range(4)], [0, 1, 0, 1])),
    "diverge": lambda: NewtonWidget(penguins().sample(60), start=[9, 9, 9], line_search=False),
    "Converged": lambda: NewtonWidget(Dataset(blobs().X * [1e-30, 1e30], blobs().y)),
}


@pytest.mark.parametrize("words", AWKWARD)
def test_awkward_runs_get_a_sentence_from_both_solvers_and_no_nan(show, words):
    page = show(AWKWARD[words](), reduced_motion="reduce")
    figure = page.locator("[data-widget]")
    last = int(page.get_by_role("slider").get_attribute("max"))
    expect(status(page)).to_contain_text(words)
    for action, step in [("First step", 0), ("Next step", min(1, last)), ("Reset", None)]:
        press(page, action)
        # Only once the new step is named, and its frames are drawn, does an absence mean anything.
        expect(status(page)).to_contain_text(
            re.compile(r"Step (\d+) of \1 " if step is None else f"Step {step} of")
        )
        settle(page)
        drawn = figure.inner_html()
        assert "lb-plot" in drawn
        assert not re.search("NaN|Infinity|undefined", drawn)
    expect(figure).to_have_attribute("data-solver", "javascript")
    expect(status(page)).to_contain_text(words)


def test_widgets_on_one_page_are_independent(show):
    page = show(NewtonWidget(tiny()), NewtonWidget(tiny()))
    point(page, 2).first.press("Delete")
    expect(status(page).first).to_contain_text("are separable")
    expect(status(page).last).to_contain_text("Converged")


def test_labels_with_markup_stay_text(show):
    axes = ("</script><h1>mass</h1>", '<!--<script> "体重" & $\\x$')
    classes = ("<h1>no</h1>", '"><h1>yes')
    page = show(NewtonWidget(Dataset(tiny().X, tiny().y, axes, classes)))
    for text in axes + classes:
        expect(page.locator("[data-view=data]")).to_contain_text(text)
    expect(page.locator("h1")).to_have_count(0)


def test_it_fits_a_phone_and_follows_the_dark_theme(show):
    page = show(
        NewtonWidget(blobs(), views=["data", "weights", "settings"]), width=375, theme="dark"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    expect(page.locator("[data-widget]")).to_have_css("background-color", "rgb(23, 27, 34)")


def test_the_still_stands_in_without_scripts(show):
    page = show(NewtonWidget(tiny()), java_script_enabled=False)
    expect(page.get_by_alt_text("Converged in 5 steps")).to_be_visible()


def test_paper_has_the_figures_own_views_finished_and_the_screen_keeps_its_veil(show):
    page = show(NewtonWidget(tiny(), views=["curvature"], step=0))
    page.emulate_media(media="print")
    copy = page.locator(".lb-paper-copy")
    expect(copy.locator(".lb-ellipse")).to_be_visible()
    expect(copy).to_contain_text("Step 5 of 5")
    expect(copy.get_by_role("button", name="Play")).to_have_count(0)
    expect(page.locator("[data-widget]")).to_be_hidden()
    page.emulate_media(media="screen")
    expect(copy).to_have_count(0)
    expect(status(page)).to_contain_text("Step 0 loss")


def test_the_verdict_is_of_the_step_on_show(show):
    page = show(NewtonWidget(tiny(), step=2))
    expect(status(page)).to_contain_text("Step 2 of 5")
    expect(status(page)).not_to_contain_text("Converged")
    point(page, 1).press("ArrowRight")
    assert_refitted(page)
    for _ in range(2):  # There is no step after the last.
        expect(status(page)).to_contain_text(re.compile(r"Step (\d) of \1 .*Converged", re.S))
        press(page, "Next step")
        page.evaluate(LONGER_THAN_A_STEP)


def test_a_swipe_over_a_point_scrolls_and_moves_nothing(show):
    page = show(*[NewtonWidget(tiny()) for _ in range(3)], width=375, has_touch=True)
    before, (x, y) = status(page).first.inner_text(), centre(point(page, 1).first)
    session = page.context.new_cdp_session(page)
    for kind, up in [
        ("touchStart", 0),
        *(("touchMove", k) for k in (20, 60, 120)),
        ("touchEnd", 0),
    ]:
        fingers = [] if kind == "touchEnd" else [{"x": x, "y": y - up}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function("scrollY > 50")
    assert status(page).first.inner_text() == before
    expect(page.locator("[data-widget]").first).to_have_attribute("data-solver", "python")


def test_the_points_can_be_copied_as_code_that_makes_them(show):
    data = Dataset(tiny().X, tiny().y, ('a "b"\\', "体重"), ("no\n", "yes"))
    page = show(NewtonWidget(data), permissions=["clipboard-read", "clipboard-write"])
    point(page, 1).press("ArrowRight")
    press(page, "Copy points as Python")
    expect(page.get_by_text("Code copied")).to_be_visible()
    exec(page.evaluate("navigator.clipboard.readText()"), names := {})
    copied = names["my_data"]
    assert np.argwhere(copied.X != data.X).tolist() == [[1, 0]]
    expect(point(page, 1)).to_have_attribute("aria-label", re.compile(f"at {copied.X[1, 0]:.3f}"))
    assert (copied.y.tolist(), copied.axes, copied.classes) == (
        data.y.tolist(),
        data.axes,
        data.classes,
    )
