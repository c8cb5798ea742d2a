"""Bundled and generated data sets in the plane, and the reader of a user's own file."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

from .dataset import Dataset
from .examples import blobs, gentoo, penguins, species, tiny

if TYPE_CHECKING:
    from .tables import (
        RegressionData as RegressionData,
        Table as Table,
        folded as folded,
        read_data,
        read_table as read_table,
    )
else:
    __getattr__ = on_first_use(
        __name__,
        RegressionData=".tables",
        Table=".tables",
        folded=".tables",
        read_data=".tables",
        read_table=".tables",
    )

__all__ = ["Dataset", "blobs", "gentoo", "penguins", "read_data", "species", "tiny"]
