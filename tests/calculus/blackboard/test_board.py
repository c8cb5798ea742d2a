import pytest
from bs4 import BeautifulSoup

from logitbook.calculus import Blackboard


def page(shown):
    return BeautifulSoup(shown._repr_html_(), "html.parser")


def test_a_wrong_step_is_named_with_a_counterexample():
    text = """
        g = X.T @ (p - y)         # right
        = X.T @ p + X.T @ y       # wrong
    """
    with pytest.raises(ValueError, match=r"\(2\.4\), step 2, .*X\.T @ y”: Refuted\. With N = 1"):
        Blackboard().derive("2.4", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no steps"),
        ("g = g", "not a step with a reason"),
        ("g = g\n = g # why", "has no reason"),
        ("g # why", "belongs to no step"),
        ("= g # why", "no left side"),
        ("g = q # why", "“q” is not defined"),
        ("g = X @ (p - y) # why", "in “X @ \\(p - y\\)”: N×D @ N×1"),
        ("partial(p, w) = X # why", "column by a row"),
        ("p[j] = p[j] # why", "j runs over D, not over N"),
        ("partial(L, y) = -z # why", "0 or 1"),
        ("g = open('file') # why", "“open” is not defined"),
        ("g = w.shape # why", "not part of the formula language"),
        ("g = Sum(p) # why", r"used as Sum\(n, term\)"),
    ],
)
def test_bad_derivations(text, message):
    with pytest.raises(ValueError, match=message):
        Blackboard().derive(None, text)


def test_one_letter_cannot_mean_two_things():
    board = Blackboard()
    board.define("old", "w", tex=r"\mathbf{w}")
    with pytest.raises(ValueError, match="two different quantities"):
        board.derive(None, "old = w # why")


def test_the_page_marks_each_step_and_shows_its_conditions_and_working():
    board = Blackboard()
    board.let("t")
    text = """
        t/t
        = t*(1/t)   # a <b>reason</b> with $x$
        = 1         # another,
        H[i, j] = Sum(n, r[n]
                         *X[n, i]*X[n, j])   # a second chain
    """
    shown = page(board.derive("3.1", text, given=["nonzero(t)"]))
    steps = shown.select('#eq-3-1 [data-verdict="proved"]')
    assert [r"t \ne 0" in step.select_one(".lb-reason").text for step in steps] == [1, 0, 0]
    assert [r"Assumed: \(t \ne 0" in step.text for step in steps] == [1, 1, 0]
    assert "<b>reason</b>" in steps[0].text
    left, right = (side.text for side in steps[2].select(".lb-side"))
    assert r"\sum_{n}" in left
    assert "e^{" in right


def test_definitions_are_shown_as_they_are_used():
    assert r"r_{n} = p_{n}" in page(Blackboard().show("3.2", "r")).text
    with pytest.raises(ValueError, match="definition"):
        Blackboard().show("3.2", "X")


@pytest.mark.parametrize(
    ("name", "tex", "shown"),
    [
        ("f", None, r"\displaystyle f(a)"),
        ("psi", None, r"\psi(a)"),
        ("soft", None, r"\operatorname{soft}(a)"),
        ("psi", r"\operatorname{digamma}", r"\operatorname{digamma}(a)"),
    ],
)
def test_a_function_is_set_as_a_letter_or_a_word_unless_told(name, tex, shown):
    board = Blackboard()
    board.function(f"{name}(a)", "2*a", tex=tex)
    assert shown in page(board.show(None, name)).text


def test_each_formula_of_a_derivation_has_mathml_for_a_host_without_mathjax():
    board = Blackboard()
    board.let("a")
    shown = page(board.derive("1.1", "a/2 + a/2\n= a  # two halves of $a$"))
    assert len(shown.select("math")) == shown.text.count("\\(") > 2
    assert shown.select_one("math mfrac").text == "a2"
