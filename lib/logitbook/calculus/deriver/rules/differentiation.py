"""The rules of differentiation. Each says what d(u) is, in terms of the differentials inside u."""

from dataclasses import dataclass
from fractions import Fraction

from logitbook.calculus.deriver.tensors import (
    Letters,
    Unsupported,
    is_differential,
    summed,
    without_indices,
)
from logitbook.calculus.formula import (
    COMPARISONS,
    DIFFERENTIAL,
    NOUGHT,
    TWO,
    UNITY,
    Applied,
    Binary,
    Call,
    Constant,
    Determinant,
    Diag,
    Entry,
    Expr,
    Filled,
    Function,
    Inverse,
    MatMul,
    Named,
    Negative,
    Symbol,
    Transpose,
    Word,
    apply,
    call,
    children,
    minus,
    over,
    parts,
    plain,
    power,
    rational,
    rebuilt,
    times,
)

from . import reasons
from .idioms import idiom, negated, squared, with_idioms
from .naming import Names
from .reasons import Rule
from .slopes import NAMES, slope

LINEAR = ("sum", "mean", "trace", "diag", "ravel", "squeeze", "reshape")
SPELT_OUT = ("dot", "inner", "solve", "matrix_power")
ENDS = ("maximum", "minimum", "relu")


def number(value: Fraction) -> Expr:
    size = Constant(Fraction(abs(value.numerator)))
    e = size if value.denominator == 1 else over(size, Constant(Fraction(value.denominator)))
    return Negative(e) if value < 0 else e


def raised(base: Expr, k: Fraction) -> Expr:
    return UNITY if k == 0 else base if k == 1 else power(base, number(k))


def differentials(e: Expr) -> list[Expr]:
    """Each u whose d(u) stands in `e`."""
    if is_differential(e):
        return [next(children(e))]
    return list(dict.fromkeys(u for child in children(e) for u in differentials(child)))


def _by(factor: Expr, change: Expr) -> Expr:
    """factor · change, with a quotient where the factor is 1 over something."""
    if isinstance(factor, Binary) and factor.op == "/" and factor.left == UNITY:
        return over(change, factor.right)
    return change if factor == UNITY else times(factor, change)


def _total(a: Expr, da: Expr, along: dict[str, object]) -> Expr:
    is_inner = len(a.shape) == 1 and a.shape == da.shape and not along.get("keepdims")
    return MatMul(a, da) if is_inner else apply("sum", times(a, da), **along)


def _at_zero(e: Expr) -> Expr | None:
    """The u of max(0, u) or min(0, u)."""
    if isinstance(e, Applied) and e.word.name in ENDS:
        others = [a for a in e.arguments if rational(a) != 0]
        return others[0] if len(others) == 1 else None
    return None


@dataclass(frozen=True)
class Differentials(Names):
    x: Symbol
    letters: Letters

    def d(self, u: Expr) -> Expr:
        return Applied(DIFFERENTIAL, (u, self.x))

    def moves(self, e: Expr) -> bool:
        return self.x in parts(e)

    def inside(self, u: Expr) -> Expr:
        """What a rule looks at: the definition of a name, with no indices, and its idiom known."""
        own = without_indices(u.definition, self.letters) if isinstance(u, Named) else u
        return idiom(own)

    def _sum(self, e: Expr, *terms: Expr | None) -> Expr:
        """The terms that there are, stretched to the shape of `e`."""
        found = [term for term in terms if term]
        if not found:
            return Filled(0, e.shape) if e.shape else NOUGHT
        total = summed(found)
        return total if total.shape == e.shape else times(total, Filled(1, e.shape))

    def _through(self, e: Expr) -> Expr:
        """d(e), carried through sums and products as far as the next name or function."""

        def moved(side: Expr, other: Expr) -> Expr:
            is_sum = isinstance(side, Binary) and side.op in ("+", "-")
            return self.d(side) if is_sum and self.moves(other) else self._through(side)

        match e:
            case Symbol():
                return self.d(e)
            case _ if idiom(e) != e or (isinstance(e, Applied) and squared(e)):
                return self.d(e)
            case Negative(a):
                return negated(self._through(a))
            case Transpose() | Entry() | Diag():
                return rebuilt(e, self._through)
            case Applied(Word(name)) if name in LINEAR:
                return rebuilt(e, lambda a: self._through(a) if self.moves(a) else a)
            case Applied(Word(name)) if name in SPELT_OUT:
                return self._through(e.meaning)
            case Binary("+" | "-" as op, a, b):
                second = self._through(b) if self.moves(b) else None
                first = self._through(a) if self.moves(a) else None
                return self._sum(e, first, Negative(second) if second and op == "-" else second)
            case Binary("/", a, b) if not self.moves(b):
                return over(self._through(a), b)
            case Binary("*") | MatMul() | Applied(Word("outer" | "einsum")):
                sides = list(children(e))

                def with_moved(k: int) -> Expr:
                    other = max(sides[:k] + sides[k + 1 :] or [UNITY], key=self.moves)
                    new = iter([*sides[:k], moved(sides[k], other), *sides[k + 1 :]])
                    return rebuilt(e, lambda _: next(new))

                return self._sum(e, *(with_moved(k) for k, a in enumerate(sides) if self.moves(a)))
        return self.d(e)

    def _has_product(self, e: Expr) -> bool:
        """Whether the way through `e` meets two factors that both move."""
        if self._through(e) == self.d(e):
            return False
        moving = [child for child in children(e) if self.moves(child)]
        is_sum = isinstance(e, Binary) and e.op in ("+", "-")
        is_power = isinstance(e, Applied) and e.word.name == "matrix_power"
        return is_power or (len(moving) > 1 and not is_sum) or any(map(self._has_product, moving))

    def _argument(self, a: Expr) -> Expr:
        """d(1 − s) is written −ds at once, but d(Ax − b) waits for a line of its own."""

        def is_short(e: Expr) -> bool:
            return isinstance(e, Symbol | Constant | Binary | Negative) and all(
                map(is_short, children(e))
            )

        return self._through(a) if is_short(a) and not self._has_product(a) else self.d(a)

    def rule(self, u: Expr) -> tuple[Rule, Expr]:
        e = self.inside(u)
        if not self.moves(e):
            return reasons.LINEAR, self._sum(u)
        if isinstance(e, Symbol):
            return reasons.LINEAR, self.d(e)
        if (through := self._through(e)) != self.d(e):
            return reasons.PRODUCT if self._has_product(e) else reasons.LINEAR, through
        rule, *terms = self._outermost(e, u if u in self.names else e)
        return rule, self.named(self._sum(e, *terms))

    def _outermost(self, e: Expr, value: Expr) -> tuple[Rule, *tuple[Expr | None, ...]]:
        d = self._argument

        def by(factor: Expr, a: Expr) -> Expr | None:
            return _by(factor, d(a)) if self.moves(a) and factor != NOUGHT else None

        along = dict(e.options) if isinstance(e, Applied) else {}
        match e:
            case Call(Function("logaddexp"), (a, b)):
                both = (by(call("sigma", minus(p, q)), p) for p, q in ((a, b), (b, a)))
                return reasons.entrywise("logaddexp"), *both
            case Call(Function("sigma") as f, (a,)):
                return reasons.SIGMOID, by(slope(f, a, value), a)
            case Call(Function("ln"), (Call(Function("cosh"), (a,)),)):
                return reasons.entrywise("log cosh"), by(call("tanh", a), a)
            case Call(f, (a,)):
                a = self.named(with_idioms(a))
                return reasons.entrywise(NAMES.get(f.name, f.name)), by(slope(f, a, value), a)
            case Binary("/", a, b):
                share = over(value, b) if isinstance(value, Named) else over(a, power(b, TWO))
                return reasons.QUOTIENT, by(over(UNITY, b), a), Negative(times(share, d(b)))
            case Binary("**", a, b) if (k := rational(b)) is not None:
                factor = raised(a, k - 1) if k >= 1 or k % 1 else over(UNITY, raised(a, 1 - k))
                if k >= 2 and isinstance(a, Call) and a.function.name == "abs":
                    factor, a = _by(raised(a, k - 2), a.arguments[0]), a.arguments[0]
                elif k >= 2:
                    a = _at_zero(a) or a
                return reasons.entrywise("a power"), by(_by(number(k), factor), a)
            case Binary("**", a, b):
                growth = by(times(value, call("ln", a)), b)
                return reasons.entrywise("a power"), by(over(times(b, value), a), a), growth
            case Inverse(a):
                return reasons.INVERSE, MatMul(MatMul(Negative(value), d(a)), value)
            case Determinant(a):
                return reasons.DETERMINANT, times(value, apply("trace", MatMul(Inverse(a), d(a))))
            case Applied(Word("logdet"), (a,)):
                return reasons.LOGDET, apply("trace", MatMul(Inverse(a), d(a)))
            case Applied(Word("sum" | "trace")) if base := squared(e):
                is_abs = isinstance(base, Call) and base.function.name == "abs"
                base = next(children(base)) if is_abs else base
                return reasons.SQUARES, times(TWO, _total(base, d(_at_zero(base) or base), {}))
            case Applied(Word("norm"), (a,)) if along.pop("ord", 2) == 1:
                return reasons.entrywise(NAMES["abs"]), _total(call("sign", a), d(a), along)
            case Applied(Word("norm"), (a,)):
                return reasons.LENGTH, over(_total(a, d(a), along), value)
            case Applied(Word("softmax"), (a,)):
                along |= {"keepdims": True} if a.shape[1:] else {}
                return reasons.SOFTMAX, times(value, minus(d(a), _total(value, d(a), along)))
            case Applied(Word("logsumexp"), (a,)):
                axis = {"axis": along["axis"]} if along.get("axis") is not None else {}
                is_whole = len(a.shape) > 1 and not axis
                shares = call("exp", minus(a, value)) if is_whole else apply("softmax", a, **axis)
                return reasons.LOGSUMEXP, _total(shares, d(a), along)
            case Applied(Word("prod"), (a,)):
                return reasons.FACTORS, times(value, apply("sum", over(d(a), a), **along))
            case Applied(Word(name), (a, *rest)) if name in ENDS:
                a, b = sorted((a, rest[0] if rest else NOUGHT), key=self.moves, reverse=True)
                first, second = (
                    apply(sign, a, b) for sign in ("<>" if name == "minimum" else "><")
                )
                return reasons.entrywise("each branch"), by(first, a), by(second, b)
            case Applied(Word("where"), (test, a, b)):
                ways = (UNITY, NOUGHT), (NOUGHT, UNITY)
                first, second = (apply("where", test, *way) for way in ways)
                return reasons.entrywise("each branch"), by(first, a), by(second, b)
            case Applied(Word(name)) if name in (*COMPARISONS, "ones_like", "zeros_like"):
                return (reasons.LINEAR,)
        raise Unsupported(f"There is no rule for the derivative of `{plain(e)}`")

    def step(self, pending: list[Expr]) -> tuple[Rule, dict[Expr, Expr]] | None:
        """The next rule, and what it makes of each differential that is ready for it.

        One waits while it stands inside another, so that it is expanded only once.
        """
        waiting = [u for u in pending if u != self.x]
        inside = {u: set(parts(u, self.inside(u))) - {u} for u in waiting}
        ready = [u for u in waiting if not any(u in inside[other] for other in waiting)]
        if not (found := {u: self.rule(u) for u in ready or waiting[:1]}):
            return None
        rule, _ = next(iter(found.values()))
        return rule, {self.d(u): e for u, (own, e) in found.items() if own == rule}
