"""What the widgets are made of: runs, their sentences, stills, the style and the scripts."""

from .bundle import bundled, link_key, read, standalone, with_needs
from .comparison import NAMES, SENTENCES, Comparison, Derivative, compare, distances
from .fit_plot import save_plot
from .run import as_json, solve
from .sentences import LOGISTIC, SHARED
from .still import draw_loss, draw_panels, frame, gif, png, verdict
from .style import COLOURS, plot_points, use_style

__all__ = [
    "COLOURS",
    "LOGISTIC",
    "NAMES",
    "SENTENCES",
    "SHARED",
    "Comparison",
    "Derivative",
    "as_json",
    "bundled",
    "compare",
    "distances",
    "draw_loss",
    "draw_panels",
    "frame",
    "gif",
    "link_key",
    "plot_points",
    "png",
    "read",
    "save_plot",
    "solve",
    "standalone",
    "use_style",
    "verdict",
    "with_needs",
]
