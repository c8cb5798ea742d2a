"""Newton's method as a live figure, and the look that the book's other figures share with it."""

from logitbook.widgets.derivatives import DerivativesWidget
from logitbook.widgets.losses import LossWidget
from logitbook.widgets.softmax import SoftmaxWidget
from logitbook.widgets.style import COLOURS, plot_points, use_style
from logitbook.widgets.upload import UploadWidget
from logitbook.widgets.widget import NewtonWidget

__all__ = [
    "COLOURS",
    "DerivativesWidget",
    "LossWidget",
    "NewtonWidget",
    "SoftmaxWidget",
    "UploadWidget",
    "plot_points",
    "use_style",
]
