"""Symbolic sizes, the indices that run over them, and the rules for combining shapes."""

from dataclasses import dataclass, field
from itertools import zip_longest


@dataclass(frozen=True)
class Dim:
    """A size that stands for every positive integer. Two different names are never equal."""

    name: str
    first: int = 1
    """The number of the first entry: samples count from 1, weights from 0."""
    letters: str = field(default="abc", compare=False)
    """Index letters to use when one has to be invented."""


@dataclass(frozen=True)
class Index:
    name: str
    dim: Dim
    brief: bool = field(default=False, compare=False)
    """A sum over it is written without its limits."""


ONE = Dim("1", first=0)
Shape = tuple[Dim, ...]


def describe(shape: Shape) -> str:
    if not shape:
        return "a number"
    if len(shape) == 1:
        return f"({shape[0].name},)"
    return "×".join(dim.name for dim in shape)


class ShapeError(ValueError):
    """Shapes that do not fit together."""

    def __init__(self, message: str, *sizes: Dim) -> None:
        super().__init__(message)
        self.sizes = sizes
        """Two sizes that would have had to be equal, if that is the fault."""


def square(shape: Shape, demand: str) -> Dim:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ShapeError(f"{demand}, not {describe(shape)}", *shape if len(shape) == 2 else ())
    return shape[0]


def broadcast(a: Shape, b: Shape) -> Shape:
    """NumPy's rule: align on the right, and stretch an axis of length 1."""
    result = []
    for left, right in zip_longest(reversed(a), reversed(b), fillvalue=ONE):
        if left != right and ONE not in (left, right):
            clash = f"{describe(a)} and {describe(b)} cannot be combined entry by entry"
            raise ShapeError(clash, left, right)
        result.append(right if left == ONE else left)
    return tuple(reversed(result))


def product(a: Shape, b: Shape) -> Shape:
    """The shape of a matrix product, as NumPy has it."""
    if not (1 <= len(a) <= 2 and 1 <= len(b) <= 2):
        raise ShapeError(f"@ multiplies vectors and matrices, not {describe(a)} by {describe(b)}")
    if a[-1] != b[0]:
        clash = (
            f"{describe(a)} @ {describe(b)}: the inner sizes {a[-1].name} and {b[0].name} differ"
        )
        raise ShapeError(clash, a[-1], b[0])
    return a[:-1] + b[1:]


def quotient(top: Shape, bottom: Shape) -> Shape:
    """The shape of a derivative: top and bottom must each vary along axes of their own."""
    if any(ONE not in pair for pair in zip(reversed(top), reversed(bottom), strict=False)):
        raise ShapeError(
            f"the derivative of {describe(top)} by {describe(bottom)} has no layout: "
            "differentiate a column by a row, or a row by a column"
        )
    return broadcast(top, bottom)


def long_axes(shape: Shape) -> Shape:
    return tuple(dim for dim in shape if dim != ONE)
