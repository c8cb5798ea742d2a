"""Typesets the two SymPy expressions that a proof compared, in the book's letters."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import Any

import sympy as sp
from sympy.printing.latex import LatexPrinter

from logitbook.calculus.formula import (
    ONE,
    Determinant,
    Expr,
    Inverse,
    MatMul,
    Named,
    bracketed,
    latex,
    long_axes,
    parts,
)

from .atoms import Exp, Log, Magnitude, Phi, Smooth, Unsupported
from .lowering import Lowering, Scope
from .sums import Kronecker, Total, dim_of, free, index


class Transcript(LatexPrinter):
    """Inside a function, a sum that has a name, such as zₙ, is written by that name."""

    def __init__(self, formulas: Sequence[Expr]) -> None:
        super().__init__({"ln_notation": True, "order": "none"})
        nodes = parts(*formulas)
        self.dims = {dim.name: dim for e in nodes for dim in e.shape}
        self.named = [e for e in nodes if isinstance(e, Named) and isinstance(e.definition, MatMul)]
        self.taken: set[str] = set()
        self.abbreviated: dict[Named, None] = {}

    def tex(self, e: sp.Expr) -> str:
        self.taken = {k.name.partition(":")[2] for k in free(e) if ":" in k.name}
        return str(self.doprint(self.readable(e, nested=False)))

    def readable(self, e: sp.Expr, nested: bool) -> sp.Expr:
        """`e` with named sums abbreviated, and sums over the same indices gathered."""
        if isinstance(e, Total) and nested and (name := self.name_of(e)):
            return sp.Symbol(f"={name}")
        if isinstance(e, Total):
            term, bound = e.opened()
            outer, letters = set(self.taken), {}
            for k in bound:
                letters[k] = index(dim_of(k), self.new_letter(dim_of(k)))
            term = self.readable(term.xreplace(letters), nested)
            self.taken = outer
            return Total(term, *letters.values())
        if not e.args:
            return e
        deeper = nested or e.is_Function or (e.is_Pow and e.exp.is_negative)
        inner = [self.readable(part, deeper) for part in e.args]
        if isinstance(e, Exp):
            return sp.exp(*inner)
        return self.gathered(inner) if e.is_Add else e.func(*inner)

    def gathered(self, terms: list[sp.Expr]) -> sp.Expr:
        groups: dict[tuple[sp.Expr, ...], list[sp.Expr]] = defaultdict(list)
        for term in terms:
            number, rest = term.as_coeff_Mul()
            is_sum = isinstance(rest, Total)
            groups[rest.args[1:] if is_sum else ()].append(
                number * rest.args[0] if is_sum else term
            )
        sums = {bound: sp.Add(*group) for bound, group in groups.items()}
        return sp.Add(*(Total(sp.factor_terms(s), *b) if b else s for b, s in sums.items()))

    def new_letter(self, dim: str) -> str:
        known = self.dims[dim].letters if dim in self.dims else "abc"
        letters = (letter + "'" * primes for primes in range(99) for letter in known)
        letter = next(letter for letter in letters if letter not in self.taken)
        self.taken.add(letter)
        return letter

    def name_of(self, e: Total) -> str | None:
        for named in self.named:
            axes = [dim.name for dim in long_axes(named.shape)]
            for order in permutations(sorted(free(e), key=str)):
                if list(map(dim_of, order)) != axes:
                    continue
                letters = iter(order)
                position = tuple(sp.S.Zero if d == ONE else next(letters) for d in named.shape)
                try:
                    same = Lowering().entry(named, position, Scope()) == e
                except Unsupported:
                    same = False
                if same:
                    self.abbreviated[named] = None
                    return self.subscripted(named.entry_tex, order)
        return None

    def subscripted(self, letter: str, indices: Sequence[sp.Expr]) -> str:
        below = " ".join(map(self._print, indices))
        return f"{{{letter}}}_{{{below}}}" if indices else f"{{{letter}}}"

    def _print_Symbol(self, e: sp.Symbol, style: str = "plain") -> str:
        return str(e.name[1:] if e.name.startswith("=") else e.name.rpartition(":")[2])

    def _print_Total(self, e: Total) -> str:
        term = self._print(e.args[0])
        if e.args[0].is_Add or term.startswith("-"):
            term = rf"\left({term}\right)"
        signs = "".join(rf"\sum_{{{self._print(k)}}}" for k in e.args[1:])
        return f"{signs} {term}"

    def _needs_mul_brackets(self, e: sp.Expr, first: bool = False, last: bool = False) -> bool:
        return isinstance(e, Total) or bool(super()._needs_mul_brackets(e, first, last))

    def parenthesize(self, e: sp.Expr, *arguments: Any, **options: Any) -> str:
        if isinstance(e, Total):
            return rf"\left({self._print(e)}\right)"
        return str(super().parenthesize(e, *arguments, **options))

    def _print_Function(self, e: sp.Function, exp: str | None = None) -> str:
        if hasattr(e, "variable"):
            tex = self.subscripted(e.variable.entry_tex, e.args)
        elif hasattr(e, "signs"):
            tex = latex(Determinant(e.matrix))
        elif hasattr(e, "matrix"):
            tex = self.subscripted(bracketed(latex(Inverse(e.matrix)), "[", "]"), e.args)
        elif isinstance(e, Kronecker):
            tex = self.subscripted(r"\delta", e.args)
        elif isinstance(e, Log):
            tex = rf"\ln\left|{self._print(e.args[0])}\right|"
        elif isinstance(e, Magnitude):
            tex = rf"\left|{self._print(e.args[0])}\right|"
        elif isinstance(e, Smooth | Phi):
            name = e.function.tex + "'" * int(e.args[0]) if isinstance(e, Smooth) else r"\Phi"
            arguments = e.args[1:] if isinstance(e, Smooth) else e.args
            tex = rf"{name}\left({', '.join(map(self._print, arguments))}\right)"
        else:
            return str(super()._print_Function(e, exp))
        return f"{{{tex}}}^{{{exp}}}" if exp else tex
