"""Keeps the reader's definitions by name."""

from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from logitbook.calculus.deriver.tensors import cell, cells, is_differential, simplified, unsigned
from logitbook.calculus.formula import (
    Binary,
    Call,
    Constant,
    Domain,
    Expr,
    Function,
    Named,
    Negative,
    Symbol,
    Variable,
    call,
    rebuilt,
)

from .idioms import idiom


def _magnitude(u: Expr) -> tuple[Expr, bool]:
    """Without its minus sign and any factor of ±1, and whether it had such a factor."""
    u = unsigned(u) or u
    if isinstance(u, Binary) and u.op == "*":
        for label, rest in ((u.left, u.right), (u.right, u.left)):
            if isinstance(label, Variable) and label.domain == Domain.SIGN:
                return rest, True
    return u, False


@dataclass(frozen=True)
class Names:
    names: tuple[Named, ...]

    @cached_property
    def _by_definition(self) -> dict[Expr, Named]:
        found = [name for name in self.names if not isinstance(name.definition, Symbol | Constant)]
        return {way(name.definition): name for way in (idiom, lambda e: e) for name in found}

    def named(self, e: Expr, finished: bool = False) -> Expr:
        """With the reader's name for each part that has one.

        Until the work is `finished`, arithmetic stays spelt out, so that it can still cancel.
        """

        def name_of(part: Expr) -> Expr:
            is_arithmetic = isinstance(idiom(part), Binary | Negative)
            return self._by_definition.get(part, part) if finished or not is_arithmetic else part

        if isinstance(e := name_of(e), Symbol) or is_differential(e):
            return e
        return name_of(rebuilt(e, lambda part: self.named(part, finished)))

    def evened(self, body: sp.Expr) -> sp.Expr:
        """σ(−u) is 1 − σ(u), and σ(1 − σ) does not see the sign of u. So s may stand for either."""
        for c in cells(body):
            match c.array:
                case Call(Function("sigma"), (u,)):
                    size, has_label = _magnitude(u)
                    if size == u or size.shape != u.shape:
                        continue
                    other = self.named(call("sigma", size))
                    new = cell(other, c.keys)
                    if sp.expand(body.xreplace({c: 1 - c}) - body) == 0:
                        body = body.xreplace({c: new})
                    elif not has_label and (isinstance(other, Named) or body.has(new)):
                        body = simplified(body.xreplace({c: 1 - new}))
        return body
