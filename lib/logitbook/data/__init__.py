"""Bundled and generated data sets in the plane. NumPy only."""

from logitbook.data.dataset import Dataset
from logitbook.data.examples import blobs, gentoo, penguins, tiny

__all__ = ["Dataset", "blobs", "gentoo", "penguins", "tiny"]
