"""The widget as a matplotlib picture, for print and for viewers that run no scripts."""

import io
import warnings
from collections.abc import Callable

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from logitbook.data import Dataset
from logitbook.solver import Array
from logitbook.widgets.family import Family, Run, Sentence

from .sentences import SHARED
from .style import COLOURS, plot_points, rc_params

Map = Callable[[Array], Array]
STEPS = LinearSegmentedColormap.from_list("steps", [COLOURS["early"], COLOURS["late"]])
SHADE = LinearSegmentedColormap.from_list(
    "p", [COLOURS[name] for name in ("class0", "paper", "class1")], N=255
)
LEVELS = 9
SAMPLES, FINER = 19, 5
"""The profile is costly, so it is sampled on a coarse grid and interpolated."""
STEP_MS, RUN_MS, REST_MS = 800, 12_000, 2500


def frame(data: Dataset) -> Array:
    """The range of each feature's axis, one to a row, with room to drag a point outwards."""
    if not len(data):
        return np.array([[-3.0, 3.0], [-3.0, 3.0]])
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    room = (high - low) * (0.08 if len(data) > 60 else 0.2)
    room = np.where(room > 1e-9 * np.abs(low), room, np.maximum(np.abs(low) / 2, 1))
    return np.column_stack([low - room, high + room])


def verdict(family: Family, run: Run, step: int = -1) -> Sentence:
    """What is true at that step."""
    outcome = "under_way" if 0 <= step < run.trace.steps else run.outcome
    sentence = {**SHARED, **family.sentences}[outcome]
    steps = f"{run.trace.steps} step{'' if run.trace.steps == 1 else 's'}"
    return sentence._replace(headline=sentence.headline.replace("{steps}", steps))


def png(family: Family, run: Run, step: int, *, small: bool = False) -> bytes:
    """A `small` picture, for a page to carry, has fewer pixels and only 256 colours."""
    caption = verdict(family, run, step).headline
    picture = _picture(family, run, step, caption, 120 if small else 200)
    file = io.BytesIO()
    (_with_palette(picture) if small else picture).save(file, "png")
    return file.getvalue()


def gif(family: Family, run: Run) -> bytes:
    """One frame for each iterate. The last has the verdict, and is held before the loop."""
    letter, infinite = getattr(family, "letter", "L"), getattr(family, "infinite", ())
    losses = ["∞" if run.outcome in infinite else f"{L:.6g}" for L in run.trace.losses]
    captions = [f"Step {k}: {letter} = {L}".replace("= -", "= −") for k, L in enumerate(losses)]
    captions[-1] += f". {verdict(family, run).headline}"
    pictures = (_picture(family, run, k, text, 100) for k, text in enumerate(captions))
    first, *rest = map(_with_palette, pictures)
    durations = [min(STEP_MS, RUN_MS // len(captions))] * len(rest) + [REST_MS]
    file = io.BytesIO()
    first.save(
        file, "gif", save_all=True, append_images=rest, duration=durations if rest else 0, loop=0
    )
    return file.getvalue()


def _picture(family: Family, run: Run, step: int, caption: str, dpi: int) -> Image.Image:
    # With fixed margins nothing is drawn twice, and a GIF's axes hold still.
    style = rc_params()
    style["figure.constrained_layout.use"] = False
    style["axes.formatter.limits"] = (-3, 5)
    with mpl.rc_context(style), warnings.catch_warnings():
        # The live figure has the browser's fonts, so a label in Japanese is no cause for alarm.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(figsize=(7.6, 4.4), dpi=dpi)
        figure.subplots_adjust(0.1, 0.21, 0.965, 0.93, wspace=0.3, hspace=0.7)
        family.draw(figure, run, step)
        if figure.get_suptitle():  # It may run to any number of lines.
            figure.set_layout_engine("constrained", rect=(0, 0.07, 1, 0.93))
        figure.text(0.015, 0.02, caption, size=10, weight="bold")
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


def _with_palette(picture: Image.Image) -> Image.Image:
    picture = picture.quantize(method=Image.Quantize.FASTOCTREE)
    # That averages the paper with the palest tints, so its colour is put back.
    palette, paper = picture.getpalette() or [], 3 * int(np.asarray(picture)[0, 0])
    palette[paper : paper + 3] = bytes.fromhex(COLOURS["paper"][1:])
    picture.putpalette(palette)
    return picture


def draw_panels(
    figure: Figure, run: Run, step: int, probability: Map, profile: Map, boundary: float = 0.0
) -> None:
    """The three shared panels. `probability` takes scores, and `profile` rows of (w₁, w₂)."""
    grid = figure.add_gridspec(2, 2, width_ratios=(4, 3), height_ratios=(2, 1))
    draw_data(figure.add_subplot(grid[:, 0]), run, step, probability, boundary)
    draw_weights(figure.add_subplot(grid[0, 1]), run, step, profile)
    draw_loss(figure.add_subplot(grid[1, 1]), run, step)


def draw_data(ax: Axes, run: Run, step: int, probability: Map, boundary: float = 0.0) -> None:
    ranges = frame(run.data)
    corners = np.meshgrid(*ranges)  # enough to find a straight line
    for k, (w0, w1, w2) in enumerate(run.trace.path[: step + 1]):
        z = w0 + w1 * corners[0] + w2 * corners[1]
        if z.min() < boundary < z.max():
            colour, width = STEPS(k / max(run.trace.steps, 1)), 2 if k == step else 0.7
            ax.contour(*corners, z, [boundary], colors=[colour], linewidths=width)
    x1, x2 = np.meshgrid(*(np.linspace(low, high, 200) for low, high in ranges))
    box = (x1.min(), x1.max(), x2.min(), x2.max())
    tint = SHADE(probability(w0 + w1 * x1 + w2 * x2), alpha=0.24, bytes=True)
    ax.imshow(tint, origin="lower", extent=box, interpolation="nearest")
    plot_points(ax, run.data, size=14 if len(run.data) > 150 else 36)
    # Under the axes, where its marks cannot be taken for data.
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.13), ncols=2, handletextpad=0.1)
    ax.set(aspect="auto", xlim=ranges[0], ylim=ranges[1])
    ax.set_title(f"The data, and the boundary at step {step}")


def weight_ranges(run: Run) -> Array:
    """Ranges of w₁ and w₂ that show the path and the minimum, but not a flight to infinity."""
    losses = run.trace.losses
    shown = run.trace.path[~np.maximum.accumulate(losses - losses[0] > 3 * abs(losses[0])), 1:]
    reach = 3 / np.ptp(frame(run.data), axis=1)  # changes the score by 3 across the data
    centre = shown[-1]
    if run.minimum is not None:
        centre = run.minimum[1:]
        reach = np.maximum(reach, 0.45 * np.abs(centre - shown[0]))
    reach = np.maximum(reach, 1e-6 * np.abs(centre))
    wanted = np.vstack([shown, centre - reach, centre + reach])
    room = 0.14 * np.ptp(wanted, axis=0)
    return np.column_stack([wanted.min(axis=0) - room, wanted.max(axis=0) + room])


def draw_weights(ax: Axes, run: Run, step: int, profile: Map) -> None:
    ranges = weight_ranges(run)

    def grid(count: int) -> tuple[Array, ...]:
        """The centres of cells that reach past the axes, where interpolation is poor."""
        shares = 1.2 * (np.arange(count) + 0.5) / count - 0.1
        return tuple(np.meshgrid(*(low + shares * (high - low) for low, high in ranges)))

    w1, w2 = grid(SAMPLES)
    L = profile(np.column_stack([w1.flat, w2.flat])).reshape(w1.shape)
    rise = np.quantile(L, 0.85) - L.min()
    if rise > 1e-9 * (1 + abs(L.min())):
        coarse = Image.fromarray((np.minimum(L - L.min(), 9 * rise) / rise).astype(np.float32))
        fine = np.asarray(coarse.resize((FINER * SAMPLES,) * 2, Image.Resampling.BICUBIC))
        levels = fine.min() + (np.arange(1, LEVELS + 1) / LEVELS) ** 2
        colour = COLOURS["contour"]
        ax.contour(*grid(len(fine)), fine, levels, colors=colour, linewidths=0.6, alpha=0.6)
    ax.locator_params(nbins=4)
    ax.set(xlim=ranges[0], ylim=ranges[1], xlabel="w₁", ylabel="w₂")
    _trail(ax, run.trace.path[:, 1:], step)
    if run.minimum is not None:
        ax.plot(*run.minimum[1:], "x", color=COLOURS["ink"], markersize=8)
    ax.set_title("The weights (w₀ at its best)")


def draw_loss(ax: Axes, run: Run, step: int) -> None:
    losses = run.trace.losses
    label = "L"
    # The logarithm is taken here because a diverging run can overflow matplotlib's own log axis.
    if losses.min() > 0 and losses.max() / 100 > losses.min():
        losses, label = np.log10(losses), "log₁₀ L"
    _trail(ax, np.column_stack([np.arange(len(losses)), losses]), step)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    ax.margins(0.05, 0.15)
    ax.set(xlabel="Newton step", ylabel=label, title="The loss")


def _trail(ax: Axes, points: Array, step: int) -> None:
    """The iterates joined up: solid as far as `step`, faint beyond."""
    points = np.clip(points, -1e100, 1e100)
    colours = STEPS(np.linspace(0, 1, len(points)))
    colours[step + 1 :, 3] = 0.25
    legs = list(np.stack([points[:-1], points[1:]], axis=1))
    ax.add_collection(LineCollection(legs, colors=colours[1:], linewidths=1.5), autolim=False)
    ax.scatter(points[:, 0], points[:, 1], s=16, c=colours, linewidths=0, zorder=3)
