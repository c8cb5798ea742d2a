"""A chapter's exercises as MyST for the site, with the forms that `static/` brings to life."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path

from . import markdown, page_language
from .exercise import Exercise
from .notebook import IMPORTS

STATIC = Path(__file__).with_name("static")
MARKING = ("arithmetic", "syntax", "arrays", "reader", "numerals", "samples", "doctor", "marking")
"""The scripts share one scope, and each uses only those before it."""
INTRODUCTION = (
    "Formulas, numbers and choices are checked in this page, and your answers stay in this "
    "browser. Here a formula is compared with the solution at sample points, which is strong "
    "evidence but not a proof. The chapter's notebook proves it for all sizes."
)


def exercise_style() -> str:
    return (STATIC / "exercises.css").read_text(encoding="utf-8")


def exercise_script(parts: Sequence[str] = (*MARKING, "forms")) -> str:
    """One classic script, since a page opened from disk may not load modules."""
    sources = [(STATIC / f"{part}.js").read_text(encoding="utf-8") for part in parts]
    return "\n".join(["{", f"const LANGUAGE = {_json(page_language.language())};", *sources, "}"])


def _json(data: Mapping[str, object]) -> str:
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


def exercise_section(exercises: Sequence[Exercise], notebook: str) -> str:
    """`notebook` is the address of the chapter's."""
    shown = [_exercise(exercise, notebook) for exercise in exercises]
    return "\n\n".join([f'<p class="screen-only">{INTRODUCTION}</p>', *shown])


def _exercise(exercise: Exercise, notebook: str) -> str:
    name = f"exercise-{exercise.number.replace('.', '-')}"
    parts = [
        f'<div class="exercise" id="{name}" data-exercise="{exercise.key}">',
        f'<p class="exercise-label"><a href="#{name}">Exercise {exercise.number}</a> '
        f"<span>{exercise.level} · {markdown.TASKS[exercise.kind]}</span></p>",
        f'<div class="exercise-title">\n\n{exercise.title}\n\n</div>',
        exercise.statement,
        _answer(exercise, name, notebook),
        '<div class="exercise-help">',
        *(_folded("hint", f"Hint {k}", hint) for k, hint in enumerate(exercise.hints, start=1)),
        _folded("solution", "Solution", markdown.solution(exercise)),
        "</div></div>",
    ]
    return "\n\n".join(parts)


def _folded(kind: str, summary: str, body: str) -> str:
    opening = f'<details class="exercise-{kind}"><summary>{summary}</summary>'
    return f"{opening}\n\n::::{{container}} exercise-folded\n\n{body}\n\n::::\n\n</details>"


def _answer(exercise: Exercise, name: str, notebook: str) -> str:
    label = escape(f"Your answer to exercise {exercise.number}")
    if control := exercise.answer.show(name, label):
        feedback = '<div class="exercise-feedback" aria-live="polite"></div>'
        data = f'<script type="application/json">{_json(control.key)}</script>'
        opening = '<form class="exercise-answer" autocomplete="off">'
        return f"{opening}\n{control.fields}{feedback}{data}</form>"
    if cell := exercise.answer.describe().cell:
        chapter = f'<a href="{escape(notebook)}" download>the chapter\'s notebook</a>'
        return (
            f"```python\n{IMPORTS}\n\n{markdown.self_marking(exercise.key, cell)}\n```\n\n"
            f'<p class="exercise-note">To check it, fill this in and run it, in {chapter} or in '
            "any other.</p>"
        )
    return ""
