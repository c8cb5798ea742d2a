"""A derivation's links, its LaTeX and its command."""

import re
from pathlib import Path

import pytest

from logitbook import derive
from logitbook.calculus.deriver.rules import Reason, reasons
from logitbook.cli import main

BOOK = Path(__file__).parents[3] / "book"
FORM = "let A: n x n; let x: n; grad(x @ A @ x, x)"
RULES = [*vars(reasons).values(), reasons.entrywise("a power")]
REASONS = [r for r in RULES if isinstance(r, Reason)]
REASONS += [r for rule in RULES if isinstance(rule, reasons.Rule) for r in rule]


def test_every_reason_cites_an_equation_of_its_page_in_words_that_latex_can_set():
    assert len(REASONS) > 40
    for reason in REASONS:
        page = (BOOK / f"{reason.page}.md").read_text("utf-8")
        assert re.search(rf'["{{]{re.escape(reason.equation)}["}}]', page), reason
        assert re.fullmatch(r"[A-Za-z ,-]+", reason.words)


def test_a_step_links_to_the_site_and_its_display_to_a_notebook():
    worked = derive(FORM)
    assert worked.steps[0].link == "13-matrix-derivatives.html#eq-13-5"
    assert 'href="13-matrix-derivatives.ipynb#eq-13-5"' in worked._repr_html_()
    assert 'class="lb-reveal"' in worked._repr_html_()


@pytest.mark.parametrize("by", ["vectors", "indices"])
def test_the_latex_is_rows_of_ascii_with_one_equals_sign_aligned(by):
    worked = derive("let W_1: k x n; let θ: n; let ŷ = tanh(W_1 θ); ∇_θ ‖ŷ‖²", by)
    rows = worked.latex.split(" \\\\\n")
    assert worked.latex.isascii()
    assert len(rows) == 1 + len(worked.steps)
    assert all(row.count("&=") == 1 and row.count("{") == row.count("}") for row in rows)


def test_the_command_prints_each_form(capsys):
    worked = derive(FORM, "indices")
    forms = {(): repr(worked), ("--latex",): worked.latex, ("--code",): worked.code}
    for options, form in forms.items():
        assert main(["derive", FORM, "--by", "indices", *options]) == 0
        assert capsys.readouterr().out == form.strip() + "\n"
    assert main(["derive", "x @ x"]) == 1
    assert "not a derivative" in capsys.readouterr().err
