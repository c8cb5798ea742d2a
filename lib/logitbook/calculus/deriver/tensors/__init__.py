"""Index algebra: a formula as sums of products of entries, and such sums as matrices again."""

from .algebra import simplified, split
from .arrays import array_of, scalar_and_array
from .chains import chain, product, summed, transposed, unsigned
from .contraction import collapsed, contracted, eliminated, lined_up, sums_to_one
from .entries import entry, in_entries, written
from .opening import opened
from .terms import (
    Cell,
    Keys,
    Letters,
    Term,
    Unsupported,
    cell,
    cells,
    holds_differential,
    is_differential,
    relabelled,
)
from .vectorising import without_indices

__all__ = [
    "Cell",
    "Keys",
    "Letters",
    "Term",
    "Unsupported",
    "array_of",
    "cell",
    "cells",
    "chain",
    "collapsed",
    "contracted",
    "eliminated",
    "entry",
    "holds_differential",
    "in_entries",
    "is_differential",
    "lined_up",
    "opened",
    "product",
    "relabelled",
    "scalar_and_array",
    "simplified",
    "split",
    "summed",
    "sums_to_one",
    "transposed",
    "unsigned",
    "without_indices",
    "written",
]
