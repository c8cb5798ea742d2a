"""The page's marking, run in Chromium, against Python's."""

import random
import re

import numpy as np
import pytest

from logitbook.calculus.checker.rewriting import WILDCARDS, rewrites
from logitbook.calculus.formula import book_names, formula, plain, unchecked
from logitbook.classroom import bank, page, page_language
from logitbook.classroom.exercise import Choice, Formula, Number, Wrong
from logitbook.classroom.marking import marked

EXERCISES = [e for chapter in bank.chapters() for e in bank.exercises(chapter)]
TRUE_REWRITES = [
    ("a - b", "-(b - a)"),
    ("a * b", "b * a"),
    ("a + b", "b + a"),
    ("a / b", "a * b**-1"),
    ("a", "(3*a - a)/2"),
]
MUTATIONS = [
    ("a - b", "a + b"),
    ("a + b", "a - b"),
    ("a @ b", "a * b"),
    ("a * b", "a"),
    ("a.T", "a"),
    ("1 - a", "a"),
    ("a", "-a"),
    ("a", "a / N"),
    ("a", "3*a"),
]
TYPING = [("-", "−"), (r"\*\*", "^"), (r"\.T", "ᵀ"), (r"\b(exp|log|diag|sum)\(", r"np.\1(")]
TYPING += [("^", "answer = "), (r"\)$", ""), (" ", "")]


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


@of_kind(Formula, Number, Choice)
def test_the_solution_a_blank_and_each_listed_mistake(exercise, agreed):
    spec = exercise.answer
    wrong = [typed(spec, wrong.answer) for wrong in spec.wrong]
    statuses = agreed(spec, [typed(spec, spec.solution), " ", *wrong])
    assert statuses == ["right", "blank", *["wrong"] * len(wrong)]


@of_kind(Formula)
def test_rewrites_mutants_and_typing_slips(exercise, agreed, in_page):
    spec, rng = exercise.answer, random.Random(exercise.key)
    tree = formula(spec.solution, spec._names())
    text, names = plain(tree), {**book_names(), **WILDCARDS}

    def some(rules, count):
        trees = ([unchecked(side, names) for side in rule] for rule in rules)
        options = [[plain(new) for _, new in rewrites(tree, *rule)] for rule in trees]
        options = list(filter(None, options))
        return [rng.choice(found) for found in rng.sample(options, min(count, len(options)))]

    slips = [new for rule in TYPING if (new := re.sub(*rule, text)) != text]
    agreed(
        spec, [*some(TRUE_REWRITES, 2), *some(MUTATIONS, 3), *rng.sample(slips, min(2, len(slips)))]
    )
    tiny = in_page(spec, [f"({text}) + 1e-9", f"({text})*(1 + 1e-9) - 1e-9*({text})**2 + 1e-9"])
    assert [found["status"] for found in tiny] == ["wrong", "wrong"]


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


GRADIENT = Formula(
    target="grad(L)",
    solution="X.T @ (p - y)",
    without=["trace"],
    wrong=[Wrong("X @ (p - y)", "listed clash", "Hint."), Wrong("X.T @ p", "listed", "Hint.")],
)
G = GRADIENT.solution


@pytest.mark.parametrize(
    ("status", "texts"),
    [
        (
            "right",
            [
                "g == np.dot(X', σ(X@w) − y)  # mine",
                "((p - y)[:, None] * X).sum(axis=0)",
                "N*mean(X*(p - y).reshape(-1, 1), -2)",
                "X.T @ (exp(z)/(1 + exp(z)) - y)",
                "X.T @ ((1 - y)/(1 - p) - y/p) * 1 * 0 + X.T @ (((1 - y)/(1 - p) - y/p)*p*(1 - p))",
                "X.T @ ((1 + tanh(z/2))/2 - y²)",
                "X.T @ (p - y)/½/2",
                "X.T @ diag(p - y) @ ones(len(y)) + zeros((X.shape[1],))",
            ],
        ),
        (
            "wrong",
            [
                *[
                    "X @ (p - y)",
                    "p @ X",
                    "X.T @ (y - p)",
                    "X.T * (p - y)",
                    "X.T @ (z - y)",
                    "0",
                    "p",
                ],
                *[f"{G} / N", f"{G} * 2/7", f"{G} + 1e-9", f"({G})[:, None]", "X.T @ (y - p)/N"],
                *["X.T @ (p - 1)", "sum(p - y)", f"{G} * (w/w)"],
                f"{G} + maximum(w - 20, 0)",
            ],
        ),
        (
            "unreadable",
            [
                *[
                    "grad(L)",
                    "g",
                    "asked",
                    "trace(X)",
                    "sigmod(z)",
                    "X.T @",
                    "p)",
                ],
                *[
                    "p < y",
                    "exp",
                    "p % 2",
                    "w[-1]",
                    "w[6]",
                    "007",
                ],
                *["p**51", "p**0.0001", "2**2**2", "1e100", "9" * 61, "p" + " " * 2000, "ones(3)"],
                *["(" * 21 + "p" + ")" * 21, "+".join("p" * 62), "-" * 1900 + "p", "exp(z, z)"],
                *["constructor", "p.__proto__", "alert(1)", "<b>p</b>", "p, y", "sum(p, keep=1)"],
            ],
        ),
    ],
    ids=["right", "wrong", "unreadable"],
)
def test_the_language_and_its_limits(status, texts, agreed):
    assert set(agreed(GRADIENT, texts)) == {status}


def test_a_formula_that_holds_only_for_positive_scores_is_wrong(agreed):
    assert set(agreed(GRADIENT, ["X.T @ (sigmoid(abs(z)) - y)"])) == {"wrong"}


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


def test_every_word_has_pythons_value(in_page):
    calls = {
        "ones": "ones(N)",
        "zeros": "zeros((N, D))",
        "eye": "eye(D)",
        "identity": "identity(N)",
    }
    calls |= {"log": "log(p)", "ln": "ln(p)", "sqrt": "sqrt(p)", "logit": "logit(p)"}
    square = "(X.T @ X + eye(D))"
    calls |= {"log1p": "log1p(p)", "inv": f"inv{square}", "solve": f"solve({square}, w)"}
    calls |= {"trace": f"trace{square}", "transpose": "transpose(X)", "N": "N*z", "D": "D*z"}
    calls |= {
        f: f"{f}(z, y)" for f in ("logaddexp", "maximum", "minimum", "outer", "dot", "matmul")
    }
    words = page_language.language()["words"]
    assert set(words) <= set(book_names())
    for text in (calls.get(word, f"{word}(3*z)") for word in words):
        found = in_page(Formula(target=text, solution=text), [text, f"{text} + 1e-9"])
        assert [f["status"] for f in found] == ["right", "wrong"], text


def test_what_the_page_cannot_judge_is_never_called_right(in_page):
    huge = "*".join(f"y[:{', None' * k}]" for k in range(1, 20))
    texts = [f"({G} + 1e30) - 1e30 + w", "X.T @ (sigma'(z)/(1 - p) - y)", huge]
    assert [found["status"] for found in in_page(GRADIENT, texts)] == ["undecided"] * 3
