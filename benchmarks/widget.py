"""A drag of one of 200 points, beside a plain ipywidgets and matplotlib redraw of the same scene.

python benchmarks/widget.py

Prints Markdown. Both sides are timed by their main thread's processor time, which a busy machine
changes least. The scenes take turns, and the mean is the median round's.
"""

import io
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets
import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import Browser

from logitbook.calculus import Loss
from logitbook.data import Dataset, blobs
from logitbook.publishing.browser import chromium
from logitbook.widgets import FirthWidget, LossWidget, NewtonWidget, SoftmaxWidget
from logitbook.widgets.core.run import solve
from logitbook.widgets.family import Settings
from logitbook.widgets.logistic import Logistic

DATA = blobs(200)
MOVES, ROUNDS = 120, 3
VIEWS = {
    "Shared panels": ["data", "weights", "loss"],
    "1": ["costs"],
    "2": ["residuals"],
    "3": ["curvature"],
    "4": ["data", "strips"],
    "5": ["data", "prediction", "chain"],
    "6": ["data", "routes", "notations"],
    "7": ["data", "model", "digits"],
    "8, trough": ["data", "trough"],
    "8, gains": ["data", "gains", "settings"],
    "9": ["starts", "data", "loss"],
    "10": ["data", "refits"],
}


def scenes() -> dict[str, NewtonWidget]:
    """The chapters' widgets that have points to drag, each with 200 of them."""
    widgets = {name: NewtonWidget(DATA, views=views) for name, views in VIEWS.items()}
    probit = Loss("-ln(Phi((2*y - 1)*z))")
    widgets["11"] = LossWidget(DATA, probit, views=["data", "pulls", "loss"])
    upper = DATA.X[:, 1] + np.random.default_rng(0).logistic(size=len(DATA)) > 1
    three = Dataset(DATA.X, np.where(upper, 2, DATA.y), classes=("a", "b", "c"))
    widgets["12"] = SoftmaxWidget(three)
    widgets["13"] = FirthWidget(DATA)
    return widgets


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
    times = []
    for k in range(1, 8):
        start = time.thread_time()
        slider.value = k / 20
        times.append(1000 * (time.thread_time() - start))
    return float(np.median(times))


def live(browser: Browser, widget: NewtonWidget) -> tuple[float, list[float]]:
    """Processor milliseconds for a mean move, then each move by the clock."""
    html = widget._repr_mimebundle_()[0]["text/html"]
    with TemporaryDirectory() as folder:
        file = Path(folder, "widget.html")
        file.write_text(f'<!doctype html><meta charset="utf-8">{html}', encoding="utf-8")
        page = browser.new_page(viewport={"width": 900, "height": 1100})
        page.goto(file.as_uri())
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(1000 * float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

    page.wait_for_timeout(1000)  # for the fine contours too
    page.locator("[data-point='0']").hover(force=True)
    page.wait_for_timeout(500)  # as a hand takes to find its point
    page.mouse.down()
    before = spent()
    moves = page.evaluate(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"), MOVES)
    mean = (spent() - before) / MOVES
    page.close()
    return mean, moves


def main() -> None:
    widgets, baselines = scenes(), []
    rounds: dict[str, list[tuple[float, list[float]]]] = {name: [] for name in widgets}
    with chromium() as browser:
        for _ in range(ROUNDS):
            baselines.append(plain())
            for name, widget in widgets.items():
                rounds[name].append(live(browser, widget))

    baseline = np.median(baselines)
    print(f"ipywidgets and matplotlib, on the shared panels: {baseline:.0f} ms\n")
    print("| Views of chapter | Mean, ms | By the clock: median | 95% | matplotlib ÷ mean |")
    print("|---|--:|--:|--:|--:|")
    for name, results in rounds.items():
        means, moves = zip(*results, strict=True)
        mean, (median, slow) = np.median(means), np.quantile(moves, [0.5, 0.95])
        print(f"| {name} | {mean:.1f} | {median:.1f} | {slow:.1f} | {baseline / mean:.0f} |")


if __name__ == "__main__":
    main()
