"""Why a line follows from the one above, and where the book teaches that."""

from typing import NamedTuple

CHAPTERS = {
    "1": "01-model",
    "2": "02-gradient",
    "3": "03-hessian",
    "4": "04-vector-algebra",
    "5": "05-vector-derivatives",
    "6": "06-without-sums",
    "12": "12-softmax",
    "13": "13-matrix-derivatives",
}


class Reason(NamedTuple):
    words: str
    """Plain letters only, since they are also set in LaTeX."""
    equation: str

    def __str__(self) -> str:
        return f"{self.words}, ({self.equation})"

    @property
    def page(self) -> str:
        return CHAPTERS[self.equation.partition(".")[0]]


class Rule(NamedTuple):
    """A rule of differentiation, as each route says it."""

    by_vectors: Reason
    by_indices: Reason


def _rule(words: str, equation: str, in_entries: str = "", there: str = "") -> Rule:
    return Rule(Reason(words, equation), Reason(in_entries or words, there or equation))


def entrywise(function: str, equation: str = "13.6", there: str = "2.3") -> Rule:
    words = f"the chain rule for {function}"
    return _rule(words, equation, words, there)


LINEAR = _rule(
    "term by term, constants outside",
    "5.11",
    "term by term, constants outside",
    "2.5",
)
PRODUCT = _rule("the product rule", "13.5")
QUOTIENT = _rule("the quotient rule", "13.5")
SQUARES = _rule(
    "the differential of a squared length", "13.12", "the chain rule, in each square", "2.3"
)
LENGTH = _rule("the chain rule, for the root of a sum of squares", "5.17", there="2.3")
SIGMOID = entrywise("the sigmoid", "5.16", "1.8")
SOFTMAX = _rule("the derivative of the softmax", "12.7")
LOGSUMEXP = _rule("the slope of logsumexp is the softmax", "12.4")
FACTORS = _rule("the product rule, one factor at a time", "13.5")
INVERSE = _rule("the derivative of an inverse", "13.13")
LOGDET = _rule("the derivative of a log-determinant", "13.15")
DETERMINANT = _rule("the derivative of a determinant", "13.14")

INNER_DERIVATIVE = Reason("work out the inner derivative, by the same rules", "5.17")
WITHOUT_INDICES = Reason("write each sum over an index as a product of arrays", "4.27")
SIMPLIFY = Reason("collect and cancel", "6.7")
AS_ROW = Reason("as a row times each differential", "6.3")
AS_TRACE = Reason("as a trace that ends in each differential", "13.11")
AS_MATRIX = Reason("as a matrix times each differential", "4.11")
AS_MULTIPLE = Reason("collect the multiples of the differential", "5.9")
READ_ROW = Reason("read off the row, and transpose it", "5.6")
READ_TRACE = Reason("read off the matrix, and transpose it", "13.10")
READ_JACOBIAN = Reason("read off the Jacobian", "5.2")
READ_SLOPE = Reason("read off the factor of the differential", "5.1")
READ_HESSIAN = Reason("the Hessian is the Jacobian of the gradient", "5.21")
READ_PART = Reason("take the part that was asked for", "2.1")

WRITE_OUT = Reason("write the formula out in entries", "2.2")
SECOND = Reason("differentiate the entry above once more", "3.3")
COLLECT = Reason("collect and cancel", "2.8")
DELTA = Reason("an entry changes with itself and with no other", "2.4")
COLLAPSE = Reason("a delta keeps one term of its sum", "2.5")
LINE_UP = Reason("put the summed index on the inside", "3.10")
MULTIPLY = Reason("a sum over the inner index is a product of arrays", "2.11")
RECOGNISE = Reason("this is one entry of a whole array", "3.12")
EVERY_ENTRY = Reason("this holds for every entry", "3.11")
ONLY_ENTRY = Reason("the derivative is a number, so this is all of it", "2.1")
