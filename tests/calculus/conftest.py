import pytest

from logitbook.calculus import Blackboard
from logitbook.calculus.formula import formula, parse


class Desk:
    """A blackboard with spare symbols, and the trees that it reads."""

    def __init__(self):
        board = self.board = Blackboard()
        board.let("t")
        board.let("s", domain="unit")
        board.let("u v", "D")
        board.let("a", "N", domain="nonzero")
        board.let("b", "N", domain="positive")
        board.let("A", "D", "D")
        board.let("S", "D", "D", domain="symmetric")
        board.function("f(a, b)")
        board.define("d", "-inv(H) @ g")
        board.size("K", indices="c e")
        board.let("W", "D", "K")
        board.let("Y", "N", "K", domain="sums_to_one")
        board.define("Z", "X @ W")
        board.define("P[n, c]", "exp(Z[n, c]) / Sum(e, exp(Z[n, e]))")
        board.define("M", "-Sum(n, Sum(c, Y[n, c] * ln(P[n, c])))")

    def read(self, text):
        return formula(text, self.board._names, columns=True)

    def claim(self, text):
        """The sides and conditions of "left = right; condition; …"."""
        equation, *given = text.split(";")
        left, right = map(self.read, equation.split("="))
        return (
            left,
            right,
            [parse(condition, self.board._names, columns=True) for condition in given],
        )


@pytest.fixture(scope="session")
def desk():
    return Desk()
