"""Controls by keyboard and touch, reduced motion, idleness off screen, and legible labels."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from logitbook.data import penguins, tiny
from logitbook.widgets import NewtonWidget

from .geometry import settle

VIEWS = ["data", "weights", "loss", "settings"]
CLIPBOARD = ["clipboard-read", "clipboard-write"]
EFFECTS = [
    ("First step", "Step 0 of"),
    ("Next step", "Step 1 of"),
    ("Previous step", "Step 0 of"),
    ("Reset", "Step 5 of"),
    ("Play", "Pause"),
    ("Pause", "Play"),
    ("Relabel", "change its class"),
    ("Remove", "to remove it"),
    ("Move", "Hold any point"),
    ("Copy link", "Link copied"),
    ("Full screen", "Leave full screen"),
]


def test_tab_reaches_every_control_and_shows_where_it_is(show):
    page = show(NewtonWidget(tiny(), views=VIEWS))
    controls = page.locator("[data-widget] :is(button, input, [tabindex='0'])").all()
    assert len(controls) == 17
    for control in controls:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
        if control.get_attribute("data-point"):
            expect(page.locator(".lb-halo")).to_be_visible()
        else:
            expect(control).to_have_css("outline-style", "solid")


@pytest.mark.parametrize("hand", ["mouse", "touch", "keyboard"])
def test_every_control_answers(show, hand):
    page = show(NewtonWidget(tiny(), views=VIEWS), width=375, has_touch=True, permissions=CLIPBOARD)
    figure = page.locator("[data-widget]")

    def use(control, key="Space", **place):
        if hand == "keyboard":
            control.press(key)
        else:
            (control.tap if hand == "touch" else control.click)(**place)

    for name, effect in EFFECTS:
        use(page.get_by_role("button", name=name, exact=True))
        expect(figure).to_contain_text(effect)
    use(page.get_by_label("Line search"))
    expect(figure).to_have_attribute("data-solver", "javascript")
    expect(page.get_by_label("Line search")).not_to_be_checked()
    use(page.get_by_role("button", name="Next step"))
    for name, key, end, effect in [
        ("Ridge", "End", 0.99, "λ = 100"),
        ("Newton step", "Home", 0.01, "Step 0 of"),
    ]:
        slider = page.get_by_role("slider", name=name)
        use(slider, key, position={"x": end * slider.bounding_box()["width"], "y": 16})
        expect(figure).to_contain_text(effect)


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_jumps_between_iterates(show, motion, glides):
    page = show(NewtonWidget(tiny(), step=3), reduced_motion=motion)
    page.locator("[data-view=loss] .lb-ring").evaluate(
        """ring => {
            window.places = new Set();
            const note = () => places.add(ring.getAttribute("transform"));
            new MutationObserver(note).observe(ring, {attributes: true});
        }"""
    )
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_have_count(0, timeout=20_000)
    expect(page.get_by_role("status")).to_contain_text("Step 5 of 5")
    assert (page.evaluate("places.size") > 3) == glides


def test_a_figure_off_screen_does_no_work_and_resumes_on_return(show):
    page = show(NewtonWidget(tiny(), step=0))
    page.add_style_tag(content="body { padding-bottom: 5000px }")
    page.get_by_role("button", name="Play").click()
    page.evaluate("scrollTo(0, 3000)")
    expect(page.locator("[data-widget]")).not_to_be_in_viewport()
    settle(page)
    page.evaluate(
        """() => {
            window.work = 0;
            const ask = requestAnimationFrame;
            window.requestAnimationFrame = (task) => (work++, ask(task));
            const everything = {subtree: true, childList: true, attributes: true};
            new MutationObserver(() => work++).observe(document.body, everything);
        }"""
    )
    page.set_viewport_size({"width": 700, "height": 1100})
    page.wait_for_timeout(600)
    assert page.evaluate("work") == 0
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("status")).to_contain_text("Converged", timeout=20_000)
    assert page.evaluate("work") > 0


@pytest.mark.parametrize("width", [375, 900])
def test_labels_cover_no_mark_and_no_other_label(show, width):
    overshooting = NewtonWidget(tiny(), start=(0, 2, 0), line_search=False, step=1)
    page = show(overshooting, NewtonWidget(tiny()), NewtonWidget(penguins()), width=width)
    # Marks are taken into each label's own frame, since a label may lean.
    covered = page.locator(".lb-label").evaluate_all(
        """labels => labels.filter((label) => {
            const {x, y, width, height} = label.getBBox(), back = label.getScreenCTM().inverse();
            const marks = label.closest("svg").querySelectorAll(".lb-point, .lb-dot, .lb-cross");
            return [...marks].some((mark) => {
                const b = mark.getBoundingClientRect();
                const p = new DOMPoint(b.x + b.width / 2, b.y + b.height / 2).matrixTransform(back);
                return p.x > x - 2 && p.x < x + width + 2 && p.y > y - 2 && p.y < y + height + 2;
            });
        }).map((label) => label.textContent)"""
    )
    assert covered == []
    for panel in page.locator("[data-view=weights]").all():
        expect(panel).to_contain_text("minimum")
        boxes = [label.bounding_box() for label in panel.locator(".lb-label").all()]
        for a, b in combinations(boxes, 2):
            assert any(
                min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) < 2
                for at, size in [("x", "width"), ("y", "height")]
            )
