"""The regression table, as text and as HTML."""

import math
import textwrap
from html import escape
from statistics import NormalDist
from unicodedata import east_asian_width

import numpy as np

from logitbook.solver.trace import Array


def cells(names: tuple[str, ...], coef: Array, stderr: Array | None) -> list[list[str]]:
    """A header, then a row for each coefficient. Tests and intervals are Wald's."""
    if stderr is None:
        return [["", "coefficient"], *([n, f"{w:.5g}"] for n, w in zip(names, coef, strict=True))]
    rows = [["", "coefficient", "std. error", "z", "p", "95% interval", "odds ratio"]]
    for name, w, error in zip(names, coef, stderr, strict=True):
        z, reach = w / error, NormalDist().inv_cdf(0.975) * error
        p = math.erfc(abs(z) / math.sqrt(2))
        p_text = f"{p:.2g}" if p > 1e-300 else "<1e-300"
        interval = f"[{w - reach:.4g}, {w + reach:.4g}]"
        rows.append([name, f"{w:.5g}", f"{error:.4g}", f"{z:.2f}", p_text, interval, _exp(w)])
    return rows


def as_text(title: str, rows: list[list[str]], note: str) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *figures in rows:
        padded = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *padded]))
    return "\n".join([title, "", *lines, "", textwrap.fill(note, 88)])


def as_html(title: str, rows: list[list[str]], note: str) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in rows[0])
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(figure)}</td>" for figure in figures)
        + "</tr>"
        for name, *figures in rows[1:]
    )
    # Notebook themes style "dataframe" tables; the other two keep MathJax off a "$" in a name.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(title)}</p>'
        f'<table class="dataframe"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        f"<p>{escape(note)}</p></div>"
    )


def _exp(w: float) -> str:
    return f"{np.exp(w):.4g}" if abs(w) < 700 else f"exp({w:.4g})"


def _width(text: str) -> int:
    """Terminal cells: a Japanese or Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
