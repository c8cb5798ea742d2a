"""What is asked: which derivative, of what, by what, and the last line that answers it."""

from dataclasses import dataclass

from logitbook.calculus.formula import (
    DERIVATIVES,
    ONE,
    Applied,
    Binary,
    Call,
    Entry,
    Expr,
    MatMul,
    Negative,
    Shape,
    Symbol,
    Transpose,
    children,
    rebuilt,
    substituted,
    underlying,
)

from .lines import Line
from .rules import Reason, reasons


def _column(e: Expr) -> Expr | None:
    """A vector as n×1, if it is made of the reader's own columns."""
    match e:
        case _ if not e.shape:
            return e
        case Entry(array, (":", 0)):
            return array
        case Entry(array, (0, ":")):
            return Transpose(array)
        case MatMul(matrix, v) if matrix.shape[1:] and (column := _column(v)):
            return MatMul(matrix, column)
        case Binary() | Call() | Negative() if all(map(_column, children(e))):
            return rebuilt(e, lambda part: _column(part) or part)
    return None


def shaped(e: Expr, shape: Shape) -> Expr:
    """With the axes of length 1 put back."""
    if e.shape == shape:
        return e
    if len(e.shape) == 1 and len(shape) == 2 and (column := _column(e)):
        return column if shape[1] == ONE else Transpose(column)
    return Entry(e, tuple(None if dim == ONE else ":" for dim in shape))


@dataclass(frozen=True)
class Question:
    asked: Applied
    """grad, hess or jac, with the name that the lines have for f."""
    plain_f: Expr
    """f, with any derivative inside it worked out."""

    @property
    def f(self) -> Expr:
        f: Expr = self.asked.arguments[0]
        return f

    @property
    def x(self) -> Symbol:
        return underlying(self.asked.arguments[1])

    @property
    def is_hessian(self) -> bool:
        return self.asked.word.name == "hess"

    @property
    def gradient(self) -> Expr:
        return Applied(DERIVATIVES["grad"], (self.f, self.x))

    def conclusion(self, result: Expr, reason: Reason) -> list[Line]:
        """From the derivative by all of x. One entry or the transpose may have been asked for."""
        whole = Applied(self.asked.word, (self.f, self.x))
        lines = [Line(whole, shaped(result, whole.shape), reason)]
        if whole == self.asked:
            return lines
        by = self.asked.arguments[1]
        is_gradient = whole.shape == self.x.shape and not self.f.shape and not self.is_hessian
        part = substituted(by, {self.x: lines[0].right}) if is_gradient else lines[0].right
        if part.shape != self.asked.shape:
            raise ValueError(f"Ask for the derivative by all of {self.x.name}, and take a part.")
        return [*lines, Line(self.asked, part, reasons.READ_PART)]
