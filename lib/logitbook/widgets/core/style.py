"""The book's look for matplotlib, in the colours that the widgets use."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from numpy.typing import NDArray

from logitbook.data import Dataset

from .bundle import read


def _light_palette() -> Mapping[str, str]:
    css = read("palette.css")
    first_rule = css.partition("}")[0]
    return MappingProxyType(dict(re.findall(r"--lb-(\w+): (#\w+);", first_rule)))


COLOURS = _light_palette()
MARKERS = ("o", "^", "s")


def rc_params() -> dict[Any, object]:
    """Return the book's matplotlib settings."""
    c = COLOURS
    lines = ("newton", "gradient", "class0", "class1", "hessian", "muted")
    return {
        # One picture serves both site themes. No ink is legible on both, so it brings its paper.
        "figure.facecolor": c["paper"],
        "axes.facecolor": c["paper"],
        "figure.figsize": (6.8, 3.4),
        "figure.dpi": 100,
        "figure.constrained_layout.use": True,
        "font.size": 10,
        "mathtext.fontset": "cm",
        "text.color": c["ink"],
        "axes.prop_cycle": cycler(color=[c[name] for name in lines]),
        "axes.edgecolor": c["muted"],
        "axes.labelcolor": c["ink"],
        "axes.linewidth": 0.8,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 10.5,
        "axes.titlelocation": "left",
        "axes.axisbelow": True,
        "grid.color": c["grid"],
        "grid.linewidth": 0.7,
        "xtick.color": c["muted"],
        "ytick.color": c["muted"],
        "xtick.labelsize": 9,
        "ytick.labelsize": 9,
        "lines.linewidth": 2,
        "lines.markersize": 5,
        "legend.frameon": False,
        "legend.fontsize": 9,
    }


def use_style() -> None:
    """Give every later matplotlib figure the book's look, at double resolution in a notebook."""
    from matplotlib_inline.config import InlineBackend

    mpl.rcParams.update(rc_params())
    InlineBackend.instance().figure_formats = {"retina"}


def plot_points(ax: Axes, data: Dataset, *, size: float | NDArray[np.float64] = 30) -> None:
    """Scatter `data` on `ax`, label its axes and add a legend. `size` may be one per point."""
    sizes = np.broadcast_to(size, len(data.y))
    for k, name in enumerate(data.classes):
        rows = data.y == k
        ax.scatter(
            data.X[rows, 0],
            data.X[rows, 1],
            s=sizes[rows],
            marker=MARKERS[k],
            color=COLOURS[f"class{k}"],
            edgecolors=COLOURS["paper"],
            linewidths=0.5,
            label=_plain(f"{name} (y = {k})"),
            zorder=3,
        )
    ax.set_xlabel(_plain(data.axes[0]))
    ax.set_ylabel(_plain(data.axes[1]))
    ax.legend(handletextpad=0.1)


def _plain(name: str) -> str:
    # In the reader's own text a dollar sign is only a dollar sign. `parse_math=False` would
    # outlive this text, and spoil a label that is set later.
    return str(name).replace("$", r"\$")
