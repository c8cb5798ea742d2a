"""A drag of one of 200 points, beside a plain ipywidgets and matplotlib redraw of the same scene.

python benchmarks/widget.py

Both sides are timed by their main thread's processor time, which a busy machine changes least.
"""

import io
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from logitbook.data import Dataset, blobs
from logitbook.publishing.browser import chromium
from logitbook.widgets import NewtonWidget
from logitbook.widgets.family import Settings
from logitbook.widgets.logistic import Logistic
from logitbook.widgets.run import solve

DATA = blobs(200)
MOVES = 60


def milliseconds(task: Callable[[int], object], repeats: int = 5) -> float:
    times = []
    for k in range(1, repeats + 1):
        start = time.thread_time()
        task(k)
        times.append(1000 * (time.thread_time() - start))
    return float(np.median(times))


def plain() -> float:
    """A slider moves a point, and its observer refits and draws. Nothing is sent or displayed."""
    slider, image, family = ipywidgets.FloatSlider(), ipywidgets.Image(), Logistic()

    def redraw(change: object) -> None:
        X = DATA.X.copy()
        X[0, 0] += slider.value
        run = solve(family, Dataset(X, DATA.y), Settings(None, True, 0.0, {}))
        figure, file = Figure(figsize=(8.8, 4.4), dpi=100), io.BytesIO()
        family.draw(figure, run, run.trace.steps)
        figure.savefig(file, format="png")
        image.value = file.getvalue()

    slider.observe(redraw, "value")
    return milliseconds(lambda k: setattr(slider, "value", k / 20))


def live(html: str) -> tuple[float, float, list[float]]:
    """Processor milliseconds to load the page and for a mean move, then each move by the clock."""
    with TemporaryDirectory() as folder, chromium() as browser:
        file = Path(folder, "widget.html")
        file.write_text(f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8")
        page = browser.new_page(viewport={"width": 900, "height": 800})
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(1000 * float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

        page.goto(file.as_uri())
        page.wait_for_timeout(3000)  # for the fine contours too
        loading = spent()
        box = page.locator("[data-point='0']").bounding_box()
        assert box
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        before = spent()
        moves = page.evaluate(script, MOVES)
        return loading, (spent() - before) / MOVES, moves


def main() -> None:
    widget = NewtonWidget(DATA)
    html = widget._repr_mimebundle_()[0]["text/html"]
    (loading, move, moves), baseline = live(html), plain()
    median, slow = np.quantile(moves, [0.5, 0.95])
    print(f"Refit and redraw: {move:.1f} ms (by the clock: median {median:.1f}, 95% {slow:.1f})")
    print(f"ipywidgets and matplotlib: {baseline:.0f} ms, {baseline / move:.0f} times as long")
    print(f"Loading: {loading:.0f} ms, from {len(html.encode()) / 1000:.0f} kB of HTML")
    print(f"Python makes that HTML in {milliseconds(lambda _: widget._repr_mimebundle_()):.0f} ms")


if __name__ == "__main__":
    main()
