"""The words that a page adds for differentials and inner products."""

import pytest

from logitbook.calculus import Blackboard


@pytest.fixture
def board():
    board = Blackboard()
    board.let("A B M", "N", "D")
    for name in "AB":
        board.let(f"d{name}", "N", "D", tex=rf"\mathrm{{d}}\mathbf{{{name}}}")
    board.define("U", "A * M")
    return board


@pytest.mark.parametrize(
    ("left", "right", "false", "tex"),
    [
        ("d(A)", "dA", "dB", r"\mathrm{d}\mathbf{A}"),
        ("d(U)", "dA * M", "dA", r"\mathrm{d}\mathbf{U}"),
        ("d(M)", "zeros(N, D)", "dA", r"\mathrm{d}\mathbf{M}"),
        ("d(exp(A))", "exp(A) * dA", "exp(dA)", r"\mathrm{d}\exp(\mathbf{A})"),
        ("d(A * B)", "dA*B + A*dB", "dA * B", r"\mathrm{d}(\mathbf{A} \odot \mathbf{B})"),
        ("d(U)[n, j]", "dA[n, j] * M[n, j]", "dA[m, j] * M[n, j]", r"\mathrm{d}U_{n j}"),
        ("inner(A, B)", "trace(A.T @ B)", "sum(A)", r"\langle \mathbf{A},\, \mathbf{B}\rangle"),
    ],
)
def test_it_means_and_shows_what_a_textbook_does(board, left, right, false, tex):
    assert board.derive(None, f"{left} = {right} # why").identity().startswith(f"{tex} = ")
    with pytest.raises(ValueError, match="Refuted"):
        board.derive(None, f"{left} = {false} # why")


@pytest.mark.parametrize("text", ["inner(A, B.T) = 0", "d(L) = 0"])
def test_shapes_must_agree(board, text):
    board.let("dw", "N")
    with pytest.raises(ValueError, match="same shape"):
        board.derive(None, f"{text} # why")


def test_a_page_may_have_its_own_d(board):
    board.let("d", "D")
    assert board.derive(None, "d.T @ w = w.T @ d # why").steps
