"""The few of SciPy's functions that the exercises invite. In WebAssembly it is named `scipy`."""

from . import linalg, special, stats

__all__ = ["linalg", "special", "stats"]
