"""Bundled and generated data sets in the plane, and the reader of a user's own file."""

from typing import TYPE_CHECKING

from logitbook.data.dataset import Dataset
from logitbook.data.examples import blobs, gentoo, penguins, species, tiny

if TYPE_CHECKING:
    from logitbook.data.own import read_data

__all__ = ["Dataset", "blobs", "gentoo", "penguins", "read_data", "species", "tiny"]


def __getattr__(name: str) -> object:
    # The reader brings pandas, which nothing else here should have to wait for.
    if name == "read_data":
        from logitbook.data.own import read_data

        return read_data
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
