"""The page's own marking of numbers and choices, run in Chromium, against Python's."""

import random

import numpy as np
import pytest

from logitbook.classroom import bank, page
from logitbook.classroom.exercise import Choice, Number, Wrong
from logitbook.classroom.exercise.number_text import read_rows
from logitbook.classroom.marking import marked

EXERCISES = [e for chapter in bank.chapters() for e in bank.exercises(chapter)]


def of_kind(*kinds):
    chosen = [e for e in EXERCISES if isinstance(e.answer, kinds)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda e: f"{e.number}-{e.key}")


@pytest.fixture(scope="module")
def in_page(browser):
    tab = browser.new_page()
    tab.add_script_tag(content=page.exercise_script(page.MARKING))

    def in_page(spec, texts):
        run = "([spec, texts]) => texts.map((text) => mark(spec, text))"
        return tab.evaluate(run, [spec.show("", "").key, list(texts)])

    yield in_page
    tab.close()


@pytest.fixture(scope="module")
def agreed(in_page):
    def agreed(spec, texts):
        """The statuses, once they and the mistakes' names are seen to be Python's."""
        found = [
            (t, f["status"], f["mistake"]) for t, f in zip(texts, in_page(spec, texts), strict=True)
        ]
        assert found == [(t, (f := marked(spec, t)).status, f.mistake) for t in texts]
        return [status for _, status, _ in found]

    return agreed


def typed(spec, answer):
    if isinstance(spec, Choice):
        return next(letter for letter, option in spec.options.items() if option == answer)
    return str(answer)


@of_kind(Number, Choice)
def test_the_solution_a_blank_and_each_listed_mistake(exercise, agreed):
    spec = exercise.answer
    wrong = [typed(spec, wrong.answer) for wrong in spec.wrong]
    statuses = agreed(spec, [typed(spec, spec.solution), " ", *wrong])
    assert statuses == ["right", "blank", *["wrong"] * len(wrong)]


@of_kind(Number)
def test_numbers_as_people_type_them(exercise, agreed):
    spec = exercise.answer
    right, step = np.ravel(spec.solution), spec.tolerance
    texts = [
        separator.join(f"{a:.9f}" for a in values)
        for values in (
            right,
            right + 0.9 * step,
            right - 1.1 * step,
            -right,
            right + 7,
            [*right, 1],
        )
        for separator in (", ", " ", "; ")
    ]
    texts += [f"({texts[0]})", texts[9].replace("-", "−"), texts[0].replace(".", ",")]
    assert {"right", "wrong"} <= set(agreed(spec, texts))


def test_number_slips_and_limits(agreed):
    spec = Number(solution=0.6931, wrong=[Wrong(0.30103, "base", "Use ln.")])
    texts = [
        "ln(2)",
        "-log(1/2)",
        "0.301",
        "0,693",
        "1/0",
        "ln(0)",
        "exp(exp(exp(9)))",
        "N",
        "2^-1",
    ]
    statuses = agreed(spec, [*texts, "69%", ".693", "6.93e-1", "sqrt(-1)", "[0.693]", ","])
    assert statuses[:4] == ["right", "right", "wrong", "unreadable"]


def test_random_calculations_have_pythons_value(agreed):
    rng = random.Random(0)

    def calculation(depth):
        if not depth:
            return rng.choice(["2", "0.5", "3", "0", "1e2", ".25"])
        a, b = calculation(depth - 1), calculation(rng.randrange(depth))
        forms = ["{} + {}", "{} - {}", "{}*{}", "{}/{}", "-({})", "({})^2", "({})^-0.5", "({1})"]
        return rng.choice([*forms, "ln({})", "sqrt({})", "sigma({})"]).format(a, b)

    statuses = set()
    for text in (calculation(3) for _ in range(150)):
        try:
            ((value,),) = read_rows(text)
        except ValueError:
            value = 0
        statuses.update(agreed(Number(solution=value, tolerance=1e-9 * (1 + abs(value))), [text]))
    assert statuses == {"right", "unreadable"}
