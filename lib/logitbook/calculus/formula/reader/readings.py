"""A text's readings, and the search for those in which its shapes fit."""

import heapq
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from logitbook.calculus.formula.expression import (
    Applied,
    Binary,
    Entry,
    Expr,
    Symbol,
    Transpose,
    Variable,
    children,
)
from logitbook.calculus.formula.limits import refuse_large
from logitbook.calculus.formula.plain_text import let_line, plain
from logitbook.calculus.formula.shapes import Dim, ShapeError, long_axes
from logitbook.calculus.formula.walks import parts, rational

from .core import checked
from .meaning import Reader
from .scope import UNCONVENTIONAL, Guesses, Scope
from .statements import Side

MOST_ATTEMPTS = 150
ON_ARRAYS = ("sum", "mean", "prod", "norm", "softmax", "logsumexp", "trace", "dot", "inner")


@dataclass(frozen=True)
class Equality:
    line: int
    left: Expr | None
    right: Expr | None
    """A side is None if a clash of shapes kept it from being read to its end."""
    clash: str = ""
    """Where shapes clash inside a side."""

    @property
    def fits(self) -> bool:
        return bool(self.left and self.right and not self.clash and _fit(self.left, self.right))


@dataclass(frozen=True)
class Claim:
    """One reading of a text."""

    steps: tuple[Equality, ...]
    symbols: tuple[Symbol, ...] = ()
    """Declared, guessed and defined, in that order."""
    guessed: tuple[Variable, ...] = ()
    choices: tuple[str, ...] = ()
    """How to write each part that could have meant something else."""
    textbook: bool = False
    last_resort: bool = False
    offer: tuple[str, ...] = ()
    """If its shapes clash, `let` lines in place of the book's letters that would make them fit."""
    convex: bool = False
    """It claims no equality. Its one step is grad(f, x), and it says that f is convex in x."""

    @property
    def fits(self) -> bool:
        return all(step.fits for step in self.steps)

    def __str__(self) -> str:
        rows, previous = list(map(let_line, self.symbols)), None
        for step in self.steps:
            if step.left and step.left is step.right:
                rows.append(plain(step.left).replace("grad", "convex", self.convex))
            elif step.left and step.right:
                left = "" if step.left is previous else f"{plain(step.left)} "
                rows.append(f"{left}== {plain(step.right)}")
                previous = step.right
        return "\n".join(rows)


def _fit(left: Expr, right: Expr) -> bool:
    """A plain number stands for every entry, and a 1×1 array is a number."""
    numbers = rational(left) is not None or rational(right) is not None
    return numbers or left.shape == right.shape or not long_axes(left.shape + right.shape)


class Retry(Exception):
    """An unknown size has been found, so the text is read again."""


def read_side(side: Side, scope: Scope, guesses: Guesses) -> tuple[Expr | None, str]:
    e = None
    try:
        refuse_large(e := Reader(side.text, scope).formula(side.syntax))
        return checked(e), ""
    except ShapeError as clash:
        if guesses.learn(clash):
            raise Retry from None
        return e, str(clash)


def equality(
    line: int, left: tuple[Expr | None, str], right: tuple[Expr | None, str], guesses: Guesses
) -> Equality:
    (a, first), (b, second) = left, right
    if a and b and not (first or second or _fit(a, b)) and len(a.shape) == len(b.shape):
        for sizes in zip(a.shape, b.shape, strict=True):
            if guesses.learn(ShapeError("", *sizes)):
                raise Retry
    return Equality(line, a, b, first or second)


def _settled(attempt: Callable[[Guesses], Claim], guesses: Guesses, text: str) -> Claim:
    """Reads until no more is learnt of the unknown sizes, and then gives them names."""
    while True:
        guesses.asked.clear()
        try:
            claim = attempt(guesses)
        except Retry:
            continue
        open_sizes = list(dict.fromkeys(map(guesses.settled, guesses.sizes)))
        if not (open_sizes := [dim for dim in open_sizes if dim in guesses.sizes]):
            chosen = [options[guesses.taken.get(q, 0)] for q, options in guesses.asked.items()]
            advice = tuple(option.advice for option in chosen if option.advice)
            return replace(claim, choices=advice, last_resort=any(o.last_resort for o in chosen))
        of_letters = {dim for v in claim.guessed for dim in v.shape}
        if claim.fits:
            for dim in open_sizes:
                if dim not in of_letters and guesses.sizes[dim]:
                    raise ValueError(guesses.sizes[dim])
        taken = {v.name for v in claim.symbols} | set(
            re.findall(r"(?<![A-Za-z])[a-z]\d*(?![A-Za-z])", text)
        )
        letters = [*("mnkq" if open_sizes[1:] else "nmkq"), *(f"n{k}" for k in range(1, 99))]
        free = (letter for letter in letters if letter not in taken)
        guesses.same |= {dim: Dim(next(free), 0, "ijk") for dim in open_sizes}


def _nodes(claim: Claim) -> list[Expr]:
    return parts(*(side for step in claim.steps for side in (step.left, step.right) if side))


def _is_idle(claim: Claim) -> bool:
    """Whether a guess has made a number of something that is transposed or summed."""

    def is_idle(e: Expr) -> bool:
        on_array = isinstance(e, Transpose) or (isinstance(e, Applied) and e.word.name in ON_ARRAYS)
        return on_array and any(not a.shape and is_guess(a) for a in children(e))

    def is_guess(a: Expr) -> bool:
        whole = a.array if isinstance(a, Entry) else a
        return whole in claim.guessed or any(v in parts(a) for v in claim.guessed if not v.shape)

    return not any(step.clash for step in claim.steps) and any(map(is_idle, _nodes(claim)))


def _broadcasts(claim: Claim) -> int:
    sums = (e for e in _nodes(claim) if isinstance(e, Binary) and e.op in ("+", "-"))
    return sum(len(e.left.shape) != len(e.right.shape) for e in sums)


def _attempts(
    attempt: Callable[[Guesses], Claim], text: str
) -> Iterator[tuple[int, Claim | ValueError]]:
    """Each way through the open questions, the most conventional first."""
    serial = count()
    waiting: list[tuple[int, int, dict[str, int]]] = [(0, next(serial), {})]
    while waiting:
        cost, _, taken = heapq.heappop(waiting)
        guesses = Guesses(taken)
        try:
            yield cost, _settled(attempt, guesses, text)
        except ValueError as error:
            yield cost, error
        for question, options in guesses.asked.items():
            if question not in taken:
                for k, option in enumerate(options[1:], start=1):
                    heapq.heappush(
                        waiting, (cost + option.cost, next(serial), taken | {question: k})
                    )
                taken = taken | {question: 0}


def readings(attempt: Callable[[Guesses], Claim], text: str) -> list[Claim]:
    """Those in which all shapes fit, the likeliest first, or else the conventional one."""
    fitting: list[Claim] = []
    results: list[Claim | ValueError] = []
    idle: set[Claim | ValueError] = set()
    least = UNCONVENTIONAL + 1
    for cost, result in _attempts(attempt, text):
        if cost > least:
            break
        if len(results) == MOST_ATTEMPTS:
            if fitting or isinstance(results[0], Claim):
                raise ValueError(
                    "This can be read in too many ways. Declare its letters with `let`."
                )
            break
        if isinstance(result, Claim) and _is_idle(result):
            result = ValueError(
                "The shapes of these letters are not clear. Declare them with `let`."
            )
            idle.add(result)
        results.append(result)
        if isinstance(result, Claim) and result.fits:
            fitting.append(result)
            least = cost
    first = next((result for result in results if result not in idle), results[0])
    if isinstance(first, ValueError) and (not fitting or least >= UNCONVENTIONAL):
        raise first
    if not fitting:
        assert isinstance(first, Claim)
        return [first]
    if least >= UNCONVENTIONAL:
        odd = (v for v in fitting[0].guessed if v.name[0].isupper() and len(v.shape) < 2)
        raise ValueError(
            "With capitals as matrices, the shapes do not fit. If one is meant as something else, "
            f"say so, as in `{let_line(next(odd))}`."
        )
    return sorted(fitting, key=_broadcasts)
