"""Numbers as students type them, read by Python and by the page."""

import random
from math import e, exp, log, sqrt

import numpy as np
import pytest

from logitbook.classroom import page
from logitbook.classroom.exercise import Number, Wrong
from logitbook.classroom.marking import marked

SQUARE = [[1, 2], [3, 4]]
READ = [
    (log(2), ["ln 2", "ln2", "log 2", "ln (2)", "L = ln 2", "ln 4 - ln 2", "-ln 0.5", "[ln 2]"]),
    (1 / log(2), ["1/ln 2"]),
    (
        0.693,
        ["≈ 0.693", "~.693", "0.693...", "0.693…", "0.693.", "０．６９３", "0.693  # ln 2, no?"],
    ),
    (sqrt(2), ["√2", "√(2)", "sqrt 2", "2^½", "1/√½"]),
    (4, ["2/½", "2 × 2", "2 · 2", "4e0", "400e-02", "4."]),
    (1000, ["1_000", "10³", "1×10^{3}"]),
    (exp(-2), ["e^-2", "e⁻²", "e^(-2)", "e^{-2}", "1/e^2", "exp -2", "e^(-ln(e^2))"]),
    (exp(0.6931), ["e^0.6931"]),
    (e - 1, ["e-1", "e - 1"]),
    ([0.5, -0.25], ["½ -¼", "(½, −¼)ᵀ", "[.5, -.25]'", "w = {0.5, -0.25}", "0.5、-0.25,"]),
    ([0.5, -0.25], ["np.array([ 0.5 , -0.25])", "[ 5.0E-01 -2.5e-01]", "[[0.5], [-0.25]]"]),
    ([log(2), 9], ["ln 2, [1 + 2]*3", "(ln 2; 9)"]),
    (SQUARE, ["(1,2), (3,4)", "(1,2)(3,4)", "((1, 2), (3, 4))", "(1 2); (3 4)", "[1 2; 3 4]"]),
    (SQUARE, ["[[1. 2.]\n [3. 4.]]", "array([[1, 2],\n       [3, 4]])", "1 2\n3 4"]),
]
REFUSED = [
    (1, "Put brackets round", ["ln 2/3", "√2/2", "ln 2^2", "ln 1+e", "ln"]),
    (1, "`*` between factors", ["2 ln 2", "2ln(2)", "2√3", "2(1 + 3)", "(1 + 2)(3 + 4)", "2e"]),
    (1, "decimal point", ["0,693", "1,000", "1,234.5", "1 500", "1'000", "1.2.3", "0·5", "007"]),
    (2, "decimal point", ["0,5; 1,5", "0,5 1,5", "1,05"]),
    (1, "mixed number", ["1 1/2", "1½", "1 ½"]),
    (1, "both sides of the sign", ["1 -0.5"]),
    (1, "runs on from a power", ["2²3"]),
    (1, "percentage", ["69%"]),
    (1, "base", ["log2(8)", "log10", "log₂ 8"]),
    (1, "not part of a number", ["pi", "π", "N", "∞", "2x10^3", "<1", "|2|", "1 ± 2", "0x10"]),
    (1, "TeX", [r"\frac{1}{2}"]),
    (1, "number is missing", ["1 +", "*2", "2 * / 3", "2***3", "ln()"]),
    (1, "pair up", ["ln(2", "1)", ")1("]),
    (2, "entry is missing", ["1,,2", ",", "[]"]),
    (2, "only the values", ["w1 = 2, w0 = 1"]),
    (2, "each entry by itself", ["-[1, 2]", "[1, 2]/4", "1/4 (1, 2)", "¼(1, 2)", "ln(1,5)"]),
    (4, "transpose", ["[[1, 2], [3, 4]].T", "(1 2; 3 4)ᵀ"]),
    (1, "limit is 2000", ["1" + " " * 2000]),
]


@pytest.fixture(scope="module")
def both(browser):
    tab = browser.new_page()
    tab.add_script_tag(content=page.exercise_script(page.MARKING))

    def both(spec, texts):
        """Python's feedback, once the page is seen to give the same."""
        run = "([spec, texts]) => texts.map((text) => mark(spec, text))"
        found = [marked(spec, text) for text in texts]
        in_page = tab.evaluate(run, [spec.show("", "").key, texts])
        for text, ours, theirs in zip(texts, found, in_page, strict=True):
            assert (ours.status, ours.mistake) == (theirs["status"], theirs["mistake"]), text
            if not ours.message.startswith(("That has no value", "That number is too large")):
                assert f"{ours.message} {ours.nudge}".strip() == theirs["message"], text
        return found

    yield both
    tab.close()


@pytest.mark.parametrize(("value", "texts"), READ)
def test_what_has_one_meaning_is_read(both, value, texts):
    found = both(Number(solution=value, tolerance=1e-9), texts)
    assert [(text, f) for text, f in zip(texts, found, strict=True) if not f] == []


@pytest.mark.parametrize(("size", "advice", "texts"), REFUSED)
def test_the_rest_is_refused_with_advice(both, size, advice, texts):
    for text, found in zip(texts, both(Number(solution=[7] * size), texts), strict=True):
        assert found.status == "unreadable", text
        assert advice in found.message, text


def test_a_wrong_count_is_a_mistake_of_shape_unless_it_is_listed(both):
    spec = Number(solution=[1, 2], wrong=[Wrong(SQUARE, "outer", "Hint.")])
    found = both(spec, ["1, 2, 3", "1 -ln(2)", "1,2; 3,4"])
    assert [f.mistake for f in found] == ["shape", "shape", "outer"]
    assert (
        found[1].message == "The answer has 2 entries, and yours has 1. Put commas between entries."
    )


def test_matrices_in_any_layout_are_read_row_by_row(both):
    rng = random.Random(0)
    for _ in range(60):
        value = np.reshape([rng.randint(-40, 40) / 8 for _ in range(6)], (rng.choice([2, 3]), -1))
        (left, right), within = rng.choice(["()", "[]", "{}"]), rng.choice([",", ", ", " "])
        spell = rng.choice([str, "{:.5e}".format, lambda a: f"{8 * a:.0f}/8"])
        rows = [left + within.join(map(spell, row.tolist())) + right for row in value]
        text = rng.choice([",", "; ", " ", "", "\n"]).join(rows)
        assert all(both(Number(solution=value.tolist()), [text, left + text + right])), text


def test_both_sides_say_the_same_of_any_jumble(both):
    rng = random.Random(0)
    pieces = [*"1122305.,,;  ()()[]+-*/^e√½=", "ln", "ln ", "0.5", "1e-2", "ᵀ", "²"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(2000)]
    found = both(Number(solution=[1, 2]), texts)
    assert {"wrong", "unreadable"} <= {f.status for f in found}
    assert not [f for f in found if "cannot read" in f.message or "formula" in f.message]
