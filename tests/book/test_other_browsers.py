"""A chapter in Firefox and in WebKit: it typesets, a drag refits, and an answer is marked."""

import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port

pytestmark = pytest.mark.other_browsers
FIGURE = "article > section > section:last-of-type [data-widget]"


class Tab:
    """The little that the test needs, in the commands that both drivers take."""

    def __init__(self, go, run, send):
        self.go, self.run, self.send = go, run, send

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not self.run(f"return Boolean({condition})"):
            assert time.monotonic() < deadline, f"waited in vain for {condition}"
            time.sleep(0.1)

    def centre(self, selector):
        """Once it has stopped moving."""
        read = f"return Object.values($({selector!r}).getBoundingClientRect().toJSON()).slice(0, 4)"
        before, box = None, self.run(read)
        while box != before:
            time.sleep(0.3)
            before, box = box, self.run(read)
        return np.array(box[:2]) + np.array(box[2:]) / 2

    def press(self, *places):
        start, *moves = ({"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in places)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.send([{"type": "pointer", "id": "mouse", "actions": [start, down, *moves, up]}])

    def show(self, selector):
        self.run(f"$({selector!r}).scrollIntoView({{block: 'center', behavior: 'instant'}})")
        return self.centre(selector)


def with_shorthand(run):
    return lambda script: run(f"const $ = (s) => document.querySelector(s); {script}")


@contextmanager
def firefox(folder):
    options = {"bin": "/usr/bin/firefox-esr", "headless": True, "port": free_port()}
    driver = Marionette(**options, workspace=str(folder), gecko_log=str(folder / "log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=1280, height=900)
        yield Tab(
            driver.navigate,
            with_shorthand(lambda script: driver.execute_script(script, sandbox=None)),
            lambda actions: driver._send_message("WebDriver:PerformActions", {"actions": actions}),
        )
    finally:
        driver.quit(in_app=False)
        driver.cleanup()


@contextmanager
def webkit(folder):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x900x24", "-nolisten", "tcp"]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            place = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
            service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver", env=place)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_window_size(1280, 880)
                yield Tab(
                    driver.get,
                    with_shorthand(driver.execute_script),
                    lambda actions: driver.execute("actions", {"actions": actions}),
                )
        finally:
            screen.terminate()


def assert_a_drag_refits(tab, by):
    point, numbers = f'{FIGURE} [data-point="0"]', f"$('{FIGURE} .lb-numbers').textContent"
    start, before = tab.show(point), tab.run(f"return {numbers}")
    tab.press(start, start + by / 2, start + by)
    tab.until(f"{numbers} !== {before!r}")
    np.testing.assert_allclose(tab.centre(point), start + by, atol=2.5)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_chapter_works(start, site, tmp_path):
    with start(tmp_path) as tab:
        tab.go((site / "02-gradient.html").as_uri())
        tab.until("!$('article .math:not(:has(mjx-container))') && !$('[data-mounting]')")
        assert tab.run("return document.querySelectorAll('mjx-container').length") > 100
        assert tab.run("return $('mjx-merror')") is None

        form = "[data-exercise=gradient_at_zero]"
        tab.run(f"$('{form} [name=answer]').value = '-0.5, -3'")
        tab.press(tab.show(f"{form} [type=submit]"))
        tab.until(f"$('{form}').dataset.status === 'right'")

        form = "[data-exercise=gradient_with_ridge]"
        tab.run(f"$('{form} [name=answer]').value = 'Xᵀ(p − y) + 6w'")
        tab.press(tab.show(f"{form} [type=submit]"))
        tab.until(f"!['working', undefined].includes($('{form}').dataset.status)")
        assert "Right" in tab.run(f"return $('{form} [aria-live]').textContent")

        assert_a_drag_refits(tab, 25)
        link, screen = (f"{FIGURE} .lb-footer > button:nth-of-type({k})" for k in (2, 3))
        tab.press(tab.show(link))
        tab.until(f"$('{FIGURE}').textContent.includes('Link copied')")
        tab.press(tab.show(screen))
        tab.until("$(':fullscreen .lb-stage')?.style.transform")
        assert_a_drag_refits(tab, -25)  # Back, away from the edge of the plot.
