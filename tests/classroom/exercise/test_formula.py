"""Formula exercises in Jupyter take every spelling that the checker does."""

import pytest

from logitbook.classroom import bank
from logitbook.classroom.exercise import Formula
from logitbook.classroom.marking import marked

RIDGE = Formula(target="grad(L + 3*sum(w**2))", solution="X.T @ (p - y) + 6*w")


def spec(number):
    found = (e for chapter in bank.chapters() for e in bank.exercises(chapter))
    return next(e.answer for e in found if e.number == number)


@pytest.mark.parametrize(
    "text",
    [
        "X.T @ (p - y) + 6w",
        "∇L = X.T @ (p - y) + 6*w",
        "X.T @ (1/(1 + e^-z) - y) + 6*w",
        "X.T @ (np.divide(1, 1 + np.power(np.e, -z)) - y) + np.multiply(6, w)",
        "X^T (p-y) + 6*w",
        r"\frac{\partial L}{\partial w} = \mathbf{X}^\top(\sigma(Xw) - y) + 6\mathbf{w}",
    ],
)
def test_any_usual_spelling_is_right(text):
    assert marked(RIDGE, text).status == "right"


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("1.3", "np.inner(1-y, z)"),
        ("1.3", "np.einsum('n,n', 1-y, z)"),
        ("3.2", "X.T @ (a.reshape(N,1)*X) @ B.T"),
        ("9.4", "X.T @ (R + lam*I) @ X"),
        ("12.3", "p * (u - (u @ p)*ones(K))"),
    ],
)
def test_the_books_exercises_take_numpy_as_people_write_it(number, text):
    assert marked(spec(number), text).status == "right"


@pytest.mark.parametrize(
    ("without", "text"),
    [
        ("sum", "einsum('n->', z)"),
        ("sum", "np.sum(z)"),
        ("sum", "z.sum()"),
        ("sum", "∑_i z_i"),
        ("sum", "log(prod(exp(z)))"),
        ("outer", "ones(N) @ (z ones(N)ᵀ) @ ones(N)/N"),
        ("eye", "ones(N) @ I @ z"),
        ("log", "ones(N) @ z + 0*logsumexp(z)"),
        ("log", r"ones(N) @ \ln(e^z)"),
    ],
)
def test_a_new_word_does_not_evade_a_ban(without, text):
    free = Formula(target="sum(z)", solution="ones(N) @ z")
    assert marked(free, text).status == "right"
    found = marked(Formula(target="sum(z)", solution="ones(N) @ z", without=[without]), text)
    assert (found.status, "may not use" in found.message) == ("unreadable", True)


@pytest.mark.parametrize("text", ["∇L + 6w", "∂L/∂w + 6w", "g + 6w", "X.T @ (q - y)", "asked"])
def test_the_question_itself_or_an_unknown_letter_is_no_answer(text):
    assert marked(RIDGE, text).status == "unreadable"
