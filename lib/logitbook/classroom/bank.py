"""Loads the exercises, which live beside the chapters in book/exercises/."""

import re
import runpy
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from inspect import cleandoc, isfunction
from pathlib import Path
from typing import Any

import numpy as np

from .draw import Draw, Redraw
from .exercise import Choice, Code, Exercise, Number, Proof

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED_BOOK = PACKAGE / "_book"
ROOT = PACKAGED_BOOK if PACKAGED_BOOK.is_dir() else PACKAGE.parents[1]
"""What holds book/: the copy inside an installed wheel, or else the checkout."""
BOOK = ROOT / "book"
MOST_DRAWS = 500

Definition = Callable[[Draw], Exercise]


@cache
def definitions(chapter: int) -> dict[str, Definition]:
    """In order, the functions of the chapter's file that return an Exercise."""
    file = BOOK / "exercises" / f"chapter_{chapter:02}.py"
    if not file.is_file():
        raise ValueError(f"There are no exercises for chapter {chapter}.")
    found = runpy.run_path(str(file)).items()
    return {k: f for k, f in found if isfunction(f) and f.__annotations__.get("return") is Exercise}


def chapters() -> list[int]:
    return sorted(int(file.stem[-2:]) for file in (BOOK / "exercises").glob("chapter_*.py"))


def exercises(chapter: int, seed: str | None = None) -> list[Exercise]:
    return [_made(chapter, key, seed) for key in definitions(chapter)]


def exercise(key: str, seed: str | None = None) -> Exercise:
    for chapter in chapters():
        if key in definitions(chapter):
            return _made(chapter, key, seed)
    raise ValueError(f"There is no exercise named {key!r}.")


def _made(chapter: int, key: str, seed: str | None) -> Exercise:
    number = f"{chapter}.{list(definitions(chapter)).index(key) + 1}"
    for attempt in range(1 if seed is None else MOST_DRAWS):
        draw = Draw(None if seed is None else f"{seed}/{key}/{attempt}")
        try:
            made = _finished(definitions(chapter)[key](draw), f"{seed}/{key}")
            draw.require(_tells_answers_apart(made))
        except Redraw:
            continue
        return replace(made, key=key, number=number)
    raise ValueError(f"Exercise {number} ({key}) has no numbers that meet its conditions.")


def _tells_answers_apart(made: Exercise) -> bool:
    """With some numbers a mistake gives the right result, or two mistakes give the same."""
    if not isinstance(made.answer, Number):
        return True
    values = [np.array(a) for a in (made.answer.solution, *(w.answer for w in made.answer.wrong))]
    return all(np.isfinite(a).all() for a in values) and not any(
        a.size == b.size and np.abs(a.ravel() - b.ravel()).max() <= 3 * made.answer.tolerance
        for k, a in enumerate(values)
        for b in values[:k]
    )


def _finished(made: Exercise, salt: str) -> Exercise:
    """With its values written into the texts, and its answer as plain text and numbers."""

    def text(template: str) -> str:
        return filled(cleandoc(template), made.values)

    def plain(value: Any) -> Any:
        is_number = isinstance(made.answer, Number)
        return np.array(value, dtype=float).tolist() if is_number else text(value)

    answer = made.answer
    if isinstance(answer, Proof):
        answer = Proof(guide=list(map(text, answer.guide)))
    else:
        wrong = [replace(w, answer=plain(w.answer), hint=text(w.hint)) for w in answer.wrong]
        answer = replace(answer, solution=plain(answer.solution), wrong=wrong)
    if isinstance(answer, Code):
        answer = replace(answer, starter=text(answer.starter))
    if isinstance(answer, Choice):
        texts = [answer.solution, *(w.answer for w in answer.wrong)]
        order = sorted(range(len(texts)), key=lambda k: zlib.crc32(f"{texts[k]}/{salt}".encode()))
        answer = replace(answer, order=order)
    return replace(
        made,
        statement=text(made.statement),
        hints=list(map(text, made.hints)),
        worked=text(made.worked),
        answer=answer,
    )


def filled(template: str, values: Mapping[str, Any]) -> str:
    return re.sub(r"<<(\w+)>>", lambda found: tex(values[found[1]]), template)


def tex(value: Any) -> str:
    """A vector is a tuple, a matrix is written out, and a float keeps four decimals."""
    if isinstance(value, str):
        return value
    if np.ndim(value) == 2:
        rows = r" \\ ".join(" & ".join(map(tex, row)) for row in value)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if np.ndim(value) == 1:
        return "(" + ", ".join(map(tex, value)) + ")"
    if isinstance(value, Fraction) and value.denominator > 1:
        return "-" * (value < 0) + rf"\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return f"{round(float(value), 4) + 0.0:.4f}".rstrip("0").removesuffix(".")
