"""The second stage of reading a claim: splits its mended lines into equalities."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .limits import MOST_STEPS, depths

EXAMPLE = "such as grad(L) == X.T @ (p - y)"


class Equality(NamedTuple):
    line: int
    left: str
    right: str


def statements(lines: Sequence[str]) -> list[tuple[int, str]]:
    """The lines that say something, joined where a formula is plainly unfinished."""
    found: list[tuple[int, str]] = []
    for number, row in enumerate(lines, start=1):
        if row:
            first, before = found[-1] if found else (0, "")
            if before and (depths(before)[-1] > 0 or before[-1] in "+-*/@=" or row[0] in "+*/@"):
                found[-1] = (first, f"{before} {row}")
            else:
                found.append((number, row))
    return found


def sides(row: str) -> list[str]:
    """Split at each = or == outside brackets, which spares axis=0."""
    depth = depths(row)
    cuts = [found.span() for found in re.finditer("=+", row) if depth[found.start()] <= 0]
    edges = [0, *(edge for cut in cuts for edge in cut), len(row)]
    return [row[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def equalities(lines: Sequence[str]) -> list[Equality]:
    """A line that starts with = goes on from the line above."""
    found: list[Equality] = []
    previous, unused = "", 0
    for line, row in statements(lines):
        first, *rest = sides(row)
        if first and unused:
            break
        previous, unused = first or previous, 0 if rest else line
        for side in rest:
            if not previous or not side:
                raise ValueError(f"Line {line} needs a formula on each side of ==.")
            found.append(Equality(line, previous, side))
            previous = side
    if unused or not found:
        where = f"Line {unused}" if unused > 1 or found else "A claim"
        raise ValueError(f"{where} needs two sides joined by ==, with brackets closed, {EXAMPLE}.")
    if len(found) > MOST_STEPS:
        raise ValueError(f"A derivation may have at most {MOST_STEPS} steps.")
    return found
