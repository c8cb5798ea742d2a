"""Softmax regression on three classes as a widget's family. static/families/softmax.js is its twin.

The option `pin` holds the weights of class 0 at their start.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from logitbook.data import Dataset
from logitbook.solver import Array, Existence, Objective, Stop, Trace, null_space
from logitbook.solver.softmax import log_probabilities, softmax, softmax_existence

from .core import COLOURS, draw_loss, frame, plot_points, read, with_needs
from .family import Run, Sentence, Settings
from .newton import NewtonWidget

K = D = 3
SIGNED = LinearSegmentedColormap.from_list(
    "signed", [COLOURS[name] for name in ("newton", "paper", "hessian")], N=255
)
SENTENCES = {
    "trough": Sentence(
        "good",
        "Converged in {steps}.",
        "The run ends at the best probabilities. Other weights give them too: "
        "add the same number to all three intercepts, and nothing changes.",
    ),
    "collinear": Sentence(
        "plain",
        "The points are collinear, so the regions are not determined.",
        "A minimum exists, but the data say nothing about the plane away from their line, and the "
        "Hessian has extra null directions. Move a point off the line.",
    ),
    "missing_class": Sentence(
        "bad",
        "A class has no points, so there is no minimum.",
        "Lowering its intercept always lowers the loss, even with a ridge. "
        "Each of the three classes needs a point.",
    ),
    "complete_separation": Sentence(
        "bad",
        "The classes are separable, so there is no minimum.",
        "Some weights put every point in its own region, and scaling them up always lowers the "
        "loss, towards 0. A ridge brings the minimum back.",
    ),
    "quasi_separation": Sentence(
        "bad",
        "The classes are partly separable, so there is no minimum.",
        "Some boundary can be sharpened for ever at no point's expense, as when a line cuts one "
        "class off. The loss levels off above 0 while the weights grow. "
        "A ridge brings the minimum back.",
    ),
}


class Softmax:
    classes = K
    names = tuple(f"w{j}{c}" for c in "₀₁₂" for j in "₀₁₂")
    sentences = SENTENCES

    @property
    def script(self) -> str:
        return read("families/softmax.js")

    def objective(self, data: Dataset, settings: Settings) -> Objective:
        whole = softmax(data.design, data.y, K, ridge=settings.ridge)
        if not settings.options.get("pin"):
            return whole
        free = np.arange(K * D) >= D

        def objective(w: Array) -> tuple[float, Array, Array]:
            # Measured from class 0, so that a ridge's minimum does not depend on the start.
            L, g, H = whole(w - np.tile(w[:D], K))
            # Newton leaves alone a weight that has neither slope nor curvature.
            return L, g * free, H * np.outer(free, free)

        return objective

    def terrain(self, data: Dataset, settings: Settings, careful: Trace) -> str:
        if len(set(data.y)) < K:
            return "missing_class"
        # Never "minimum", which means exactly one: the intercepts can always shift together.
        if settings.ridge:
            return "trough" if careful.stop is Stop.SMALL_DECREMENT else "undecided"
        verdict = softmax_existence(data.design, data.y, careful)
        if verdict is not Existence.MINIMUM:
            return str(verdict)
        return "collinear" if null_space(data.design).size else "trough"

    def draw(self, figure: Figure, run: Run, step: int) -> None:
        grid = figure.add_gridspec(2, 2, width_ratios=(4, 3), height_ratios=(2, 1))
        ax = figure.add_subplot(grid[:, 0])
        draw_regions(ax, run.data, run.trace[step].w)
        ax.set_title(f"The data, and the regions at step {step}")
        ax = figure.add_subplot(grid[0, 1])
        draw_blocks(ax, run.trace[step].hessian)
        ax.set_title("The Hessian: gold +, purple −")
        draw_loss(figure.add_subplot(grid[1, 1]), run, step)


def draw_regions(ax: Axes, data: Dataset, w: Array) -> None:
    """The points, over the colour of the likeliest class: the likelier, the deeper."""
    ranges = frame(data)
    x1, x2 = np.meshgrid(*(np.linspace(low, high, 240) for low, high in ranges))
    Z = np.stack([np.ones_like(x1), x1, x2], axis=-1) @ w.reshape(K, D).T
    colours = np.array([to_rgb(COLOURS[f"class{c}"]) for c in range(K)])
    lead = (K * np.exp(log_probabilities(Z).max(axis=-1)) - 1) / (K - 1)
    picture = np.dstack([colours[Z.argmax(axis=-1)], 0.24 * lead.clip(0, 1)])
    ax.imshow(picture, origin="lower", extent=(x1.min(), x1.max(), x2.min(), x2.max()))
    for c in range(K):
        gap = Z[..., c] - np.delete(Z, c, axis=-1).max(axis=-1)
        if gap.min() < 0 < gap.max():
            ax.contour(x1, x2, gap, [0], colors=[COLOURS["late"]], linewidths=1.5)
    plot_points(ax, data, size=14 if len(data) > 150 else 36)
    # Under the axes, where its marks cannot be taken for data.
    ax.legend(
        loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=K, handletextpad=0, columnspacing=0
    )
    ax.set(aspect="auto", xlim=ranges[0], ylim=ranges[1])


def draw_blocks(ax: Axes, H: Array) -> None:
    """H in blocks. Each feature has one scale for all classes, so the blocks still cancel."""
    size = np.tile(np.sqrt(H.diagonal().reshape(K, D).max(axis=0)), K)
    size[size < 1e-150] = 1.0
    ax.imshow(H / np.outer(size, size), SIGNED, vmin=-1, vmax=1)
    for edge in D * np.arange(1, K) - 0.5:
        ax.axhline(edge, color=COLOURS["paper"])
        ax.axvline(edge, color=COLOURS["paper"])
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(D * np.arange(K) + 1, [f"class {c}" for c in range(K)])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


class SoftmaxWidget(NewtonWidget):
    """Newton's method on three classes. The other arguments are those of `NewtonWidget`.

    The nine weights go class by class. `pin` holds those of class 0 at their start.
    """

    def __init__(
        self,
        data: Dataset,
        *,
        start: ArrayLike | None = None,
        line_search: bool = True,
        ridge: float = 0.0,
        pin: bool = False,
        views: Sequence[str] = ("regions", "blocks", "loss"),
        step: int = -1,
    ) -> None:
        chosen = with_needs([views] if isinstance(views, str) else views)
        if {"data", "weights"}.intersection(chosen):
            raise ValueError('The views "data" and "weights" show two classes. Try "regions".')
        super().__init__(
            data,
            start=start,
            line_search=line_search,
            ridge=ridge,
            views=views,
            step=step,
            family=Softmax(),
            options={"pin": bool(pin)},
        )
