"""The last stage: turns a parse into the tree. Text is only ever parsed, and never run."""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Tree

from logitbook.calculus.formula.expression import (
    Binary,
    Call,
    Constant,
    Diag,
    Expr,
    Negative,
    Size,
    Transpose,
    Variable,
    Word,
)
from logitbook.calculus.formula.functions import UNITY, over, power
from logitbook.calculus.formula.plain_text import plain
from logitbook.calculus.formula.shapes import ONE, ShapeError
from logitbook.calculus.formula.vocabulary import EULER
from logitbook.calculus.formula.walks import is_row, rational, unwrapped

from .core import checked
from .entries import Entries
from .products import matrix_product
from .scope import Option
from .syntax import Syntax
from .terms import Terms

RELATIONS = {"<=": r"≤ \le \leq", ">=": r"≥ \ge \geq", "!=": r"≠ \ne \neq", "==": "="}


class Reader(Terms, Entries):
    def number(self, n: Syntax, digits: Token) -> Expr:
        return Constant(Fraction(digits.replace("_", "")))  # So that 0.1 is exactly 1/10.

    def fraction(self, n: Syntax, sign: Token) -> Expr:
        top, bottom = unicodedata.normalize("NFKC", sign).split("⁄")
        return over(Constant(Fraction(top)), Constant(Fraction(bottom)))

    def letter(self, n: Syntax, name: Token) -> Any:
        if name == "I" and name not in self.scope:
            advice = "Nothing here shows the size of I. Write it as eye(n)."
            return self.use("eye", Size(self.scope.size(self.place(n), advice)))
        meaning = self.scope[str(name)]
        self.scope.places[name].add(self.place(n))
        if isinstance(meaning, Word) and self.scope.open_letters:  # A reader's f alone is f(x).
            return self.fragment(meaning.usage)
        return meaning

    def ones(self, n: Syntax, *_: Any) -> Expr:
        advice = "Nothing here shows the length of the vector of ones. Write it as ones(n)."
        e: Expr = self.use("ones", Size(self.scope.size(self.place(n), advice)))
        return e

    def group(self, n: Syntax, inside: Syntax) -> Any:
        if len(inside.children) == 1:
            return self.meaning(inside.children[0])
        return tuple(self.formula(part) for part in inside.children if isinstance(part, Tree))

    def keyword(self, n: Syntax, *_: Any) -> Any:
        raise ValueError(f"“{self.written(n)}” is out of place")

    def frac(self, n: Syntax, top: Syntax, bottom: Syntax) -> Expr:
        return over(self.formula(top), self.formula(bottom))

    def angle(self, n: Syntax, a: Syntax, _: Token, b: Syntax) -> Any:
        left, right = self.shaped(a), self.shaped(b)
        if len(left.shape) == len(right.shape) == 1:
            return self.use("inner", left, right)
        return self.use("trace", matrix_product(Transpose(left), right, self.scope))

    def norm(self, n: Syntax, inside: Syntax) -> Any:
        return self.use("norm", self.formula(inside))

    def bars(self, n: Syntax, inside: Syntax) -> Any:
        e = self.shaped(inside)
        if self.may_be_square(e):
            return self.use("det", e)
        words = ("abs", "norm")
        options = (Option(f"`{word}({plain(e)})`") for word in words)
        return self.use(words[self.scope.choose(self.place(n), *options) if e.shape else 0], e)

    def may_be_square(self, e: Expr) -> bool:
        return len(e.shape) == 2 and (e.shape[0] == e.shape[1] != ONE or self.scope.is_open(e))

    def comparison(self, n: Syntax, a: Syntax, sign: Token, b: Syntax) -> Any:
        relation = next((k for k, v in RELATIONS.items() if sign in v.split()), str(sign))
        if relation not in ("<", ">", *RELATIONS):
            raise ValueError(f"“{sign}” is not part of the formula language")
        return self.use(relation, self.formula(a), self.formula(b))

    def add(self, n: Syntax, a: Syntax, sign: Token, b: Syntax) -> Expr:
        left, right = self.formula(a), self.formula(b)
        if a.data in ("nabla", "operator") and checked(left).shape and not checked(right).shape:
            raise ValueError(
                f"In “{self.written(n)}”, how far does the derivative reach? Put brackets round "
                "what is differentiated."
            )
        as_in_a_textbook = self.scope.textbook and not re.search(r"@|\.T", self.written(n))
        if as_in_a_textbook and re.search("[T⊤]|top|intercal", self.written(n)):
            ranks = {len(checked(e).shape) for e in (left, right)}
            if ranks == {1} and is_row(left) != is_row(right):
                raise ShapeError(f"in “{self.written(n)}”: a row and a column cannot be added")
        return Binary("+" if sign.type == "PLUS" else "-", left, right)

    def sign(self, n: Syntax, sign: Token, operand: Syntax) -> Expr:
        return self.formula(operand) if sign.type == "PLUS" else Negative(self.formula(operand))

    def raised(self, n: Syntax, base: Syntax, sign: Token, top: Syntax) -> Any:
        a, b = self.formula(base), self.formula(top)
        if sign.type != "STARS" and self.scope.textbook and self.may_be_square(checked(b)):
            raise ValueError("There is no matrix exponential. Entry by entry, write exp(…) or **.")
        if a == EULER:
            return self.use("exp", b)
        if sign.type == "STARS":
            return power(a, b)
        is_matrix = len(checked(a).shape) == 2 and ONE not in a.shape
        if rational(b) == -1 and (self.may_be_square(a) or (is_matrix and self.scope.textbook)):
            return self.use("inv", a)
        is_diagonal = isinstance(unwrapped(a), Diag) and (rational(b) or 0) > 0
        if is_diagonal or not self.may_be_square(a):
            return power(a, b)
        # Among NumPy's operators ^ is **, and a matrix power is offered only if that is false.
        ways = (
            Option(f"`{plain(power(a, b))}`"),
            Option(f"`matrix_power({plain(a)}, {plain(b)})`", last_resort=True),
        )
        if self.scope.textbook or self.scope.choose(self.place(n), *ways):
            return self.use("matrix_power", a, b)
        return power(a, b)

    def transposed(self, n: Syntax, operand: Syntax, sign: Token) -> Expr:
        e = self.formula(operand)
        if sign.type == "INVERSE_TRANSPOSE":
            return Transpose(self.use("inv", e))
        axes = 1 if isinstance(e, Variable) else 2
        if sign.type == "PRIME" and (len(checked(e).shape) < axes or isinstance(e, Call)):
            example = ""
            if isinstance(e, Call):
                example = plain(Call(replace(e.function, order=1), e.arguments)) + " or "
            raise ValueError(
                f"Is the prime in “{self.written(n)}” a transpose or a derivative? "
                f"Write .T for a transpose, and {example}jac(…, x) for a derivative."
            )
        return Transpose(self.ones(operand) if e == UNITY else e)
