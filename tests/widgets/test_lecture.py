"""The veil, links, full screen and saved pictures."""

import base64
import json
import zlib

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from logitbook.calculus import Loss
from logitbook.data import Dataset, penguins, species, tiny
from logitbook.widgets import LossWidget, NewtonWidget, SoftmaxWidget

from .geometry import settle

PLAIN = {
    "points": None,
    "settings": {"start": None, "line_search": True, "ridge": 0, "options": {}},
    "step": 2,
    "memory": {},
    "veiled": False,
}
# How release 4b6539a began a link to each of these figures.
TINY = "#newton-c4f8823e-0-"
TINY_SQUARES = "#newton-5437e264-0-"


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def copied(figure):
    press(figure, "Copy link")
    expect(figure).to_contain_text("Link copied")
    return figure.page.evaluate("navigator.clipboard.readText()")


def packed(state):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode().rstrip("=")


def test_a_run_that_opens_at_step_0_is_uncovered_as_it_is_played(show):
    page = show(NewtonWidget(tiny(), step=0), reduced_motion="reduce")
    status, cross = page.get_by_role("status"), page.locator(".lb-cross")
    for step in range(5):
        for view in ("weights", "loss"):
            expect(page.locator(f"[data-view={view}] .lb-ahead .lb-dot")).to_have_count(step + 1)
        expect(status).to_contain_text(f"Step {step} loss")
        expect(status).to_contain_text("Press Play")
        expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", f"Step {step}")
        expect(cross).to_have_count(0)
        press(page, "Next step")
    press(page, "First step")
    expect(status).to_contain_text("Step 0 of 5")
    expect(cross).to_have_count(1)
    press(page, "Play")
    press(page, "Reset")
    expect(status).to_contain_text("Step 0 loss")
    expect(cross).to_have_count(0)


def test_an_edit_lifts_the_veil_and_empty_data_have_none(show):
    page = show(NewtonWidget(tiny(), step=0), NewtonWidget(Dataset([], []), step=0))
    page.locator('[data-point="2"]').press("Delete")
    expect(page.get_by_role("status").first).to_contain_text("are separable")
    expect(page.get_by_role("status").last).to_contain_text("no points")


def test_a_link_restores_and_scrolls_to_its_own_figure_among_identical_ones(show):
    widget = NewtonWidget(tiny(), views=["data", "settings"], memory={"note": [1, "é"]})
    page = show(*[widget] * 4, permissions=["clipboard-read", "clipboard-write"])
    first, last = page.locator("[data-widget]").first, page.locator("[data-widget]").nth(3)
    last.locator('[data-point="1"]').press("Shift+ArrowUp")
    last.get_by_role("slider", name="Ridge").fill("7")
    last.get_by_role("slider", name="Newton step").fill("2")
    before, link = last.get_by_role("status").inner_text(), copied(last)
    state = json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("-3-", 1)[1] + "==")))
    assert state["memory"] == {"note": [1, "é"]}
    page.goto("about:blank")
    page.goto(link)
    expect(last.get_by_role("status")).to_have_text(before, use_inner_text=True)
    expect(last).to_be_in_viewport(ratio=0.9)
    expect(first.get_by_role("status")).to_contain_text("Step 5 of 5")
    assert copied(last) == link
    press(last, "Reset")
    expect(last.get_by_role("status")).to_contain_text("Step 5 of 5")


def test_without_a_clipboard_the_link_is_offered_as_text(show):
    page = show(NewtonWidget(tiny(), step=0))
    page.evaluate("delete Navigator.prototype.clipboard")
    press(page, "Next step")
    expect(page.get_by_role("status")).to_contain_text("Step 1 loss")
    press(page, "Copy link")
    field = page.get_by_label("Copy this link")
    expect(field).to_be_focused()
    page.goto(field.input_value())
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("Step 1 loss")  # and still veiled


def test_a_damaged_link_falls_back_to_the_default(show):
    page = show(NewtonWidget(tiny()))
    good, markup = packed(PLAIN), "<h1>hello</h1>"
    settings = [{"start": [1, 2]}, {"ridge": -1}, {"ridge": markup}, {"options": []}]
    points = [([[0, 0]], [2]), ([[0, 1e9]], [0]), ([[0, 0]], []), ([[0, 0]] * 2001, [0] * 2001)]
    states = [
        None,
        {**PLAIN, "step": markup},
        {**PLAIN, "memory": None},
        {**PLAIN, "memory": {"long": "x" * 400_000}},
        *({**PLAIN, "settings": PLAIN["settings"] | change} for change in settings),
        *({**PLAIN, "points": {"X": X, "y": y}} for X, y in points),
    ]
    texts = ["", good[:-3], good[:40], good[:30] + good[30:].swapcase(), markup, "A" * 100_004]
    for text in [*texts, *map(packed, states)]:
        page.evaluate("hash => location.hash = hash", TINY + good)
        expect(page.get_by_role("status")).to_contain_text("Step 2 of 5")
        page.evaluate("hash => location.hash = hash", TINY + text)
        expect(page.locator(".lb-note")).to_contain_text("damaged")
        expect(page.get_by_role("status")).to_contain_text("Step 5 of 5")
    expect(page.locator("h1")).to_have_count(0)


def test_a_link_to_a_loss_that_the_figure_lacks_falls_back(show):
    page = show(LossWidget(tiny(), Loss("(z - y)**2")))
    before = page.get_by_role("status").inner_text()
    state = {**PLAIN, "settings": PLAIN["settings"] | {"options": {"loss": "another"}}}
    page.goto(page.url + TINY_SQUARES + packed(state))
    expect(page.locator(".lb-note")).to_contain_text("damaged")
    assert page.get_by_role("status").inner_text() == before


def test_full_screen_enlarges_plots_and_type_and_a_drag_still_follows_the_pointer(show):
    page = show(NewtonWidget(tiny()), width=1920)
    tick, mark = page.locator("text.lb-tick").first, page.locator('[data-point="1"]')
    small = tick.bounding_box()["height"]
    press(page, "Full screen")
    expect(page.get_by_role("button", name="Leave full screen")).to_be_in_viewport(ratio=1)
    page.wait_for_function(
        "(least) => document.querySelector('text.lb-tick').getBoundingClientRect().height > least",
        arg=1.5 * small,
    )
    settle(page)
    assert tick.bounding_box()["height"] > 1.5 * small
    box = mark.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 110, box["y"] + 10, steps=2)
    page.mouse.up()
    assert mark.bounding_box()["x"] == pytest.approx(box["x"] + 100, abs=3)
    press(page, "Leave full screen")
    expect(page.locator("[data-widget]")).to_have_css("zoom", "1")


@pytest.mark.parametrize(
    "make",
    [
        lambda: NewtonWidget(tiny()),
        lambda: NewtonWidget(Dataset([], [])),
        lambda: SoftmaxWidget(species().sample(30), ridge=100),
        lambda: LossWidget(tiny(), Loss("(z - y)**2")),
    ],
)
def test_a_gif_has_a_frame_for_each_iterate(make, tmp_path):
    widget = make()
    widget.save(tmp_path / "run.GIF")
    with Image.open(tmp_path / "run.GIF") as gif:
        frames = {frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)}
    assert len(frames) == widget.trace.steps + 1


def test_a_png_shows_the_step_on_show(tmp_path):
    widget, white = NewtonWidget(penguins().sample(30)), []
    for widget.step in (0, -1):
        widget.save(str(tmp_path / "step.png"))
        with Image.open(tmp_path / "step.png", formats=["png"]) as picture:
            white.append(np.mean(np.asarray(picture) == 255))
    assert white[0] > white[1] + 0.1  # At w = 0 nothing is shaded.


@pytest.mark.parametrize(("name", "message"), [("notes.txt", ".gif or"), ("no/a.gif", "no folder")])
def test_a_bad_name_is_refused(name, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        NewtonWidget(tiny()).save(tmp_path / name)
    assert not list(tmp_path.iterdir())
