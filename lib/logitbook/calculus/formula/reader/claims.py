"""Reads a whole claim, in each way that its shapes allow."""

import heapq
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from logitbook.calculus.formula.expression import (
    Applied,
    Binary,
    Expr,
    Symbol,
    Transpose,
    Variable,
    children,
)
from logitbook.calculus.formula.limits import depths, refuse_large, refuse_long
from logitbook.calculus.formula.plain_text import let_line, plain
from logitbook.calculus.formula.shapes import Dim, ShapeError, long_axes
from logitbook.calculus.formula.vocabulary import BOOK_DEFINITIONS, BOOK_SYMBOLS, Meaning
from logitbook.calculus.formula.walks import parts, rational

from .core import checked
from .meaning import Reader
from .scope import Guesses, Scope
from .statements import Definition, Side, equalities, let_statement, sides, statements
from .symbols import ClaimScope, declared, definition_syntax, kinds_with, on_line

MOST_ATTEMPTS = 150
TEXTBOOK = re.compile(r"[\\∇∂‖{]")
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

    def __str__(self) -> str:
        rows, previous = list(map(let_line, self.symbols)), None
        for step in self.steps:
            if step.left and step.right:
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


def _side(side: Side, scope: Scope, guesses: Guesses) -> tuple[Expr | None, str]:
    e = None
    try:
        refuse_large(e := Reader(side.text, scope).formula(side.syntax))
        return checked(e), ""
    except ShapeError as clash:
        if guesses.learn(clash):
            raise Retry from None
        return e, str(clash)


def _equality(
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
            advice = (
                options[guesses.taken.get(q, 0)].advice for q, options in guesses.asked.items()
            )
            return replace(claim, choices=tuple(filter(None, advice)))
        of_letters = {dim for v in claim.guessed for dim in v.shape}
        if all(step.fits for step in claim.steps):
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


def _is_plausible(claim: Claim) -> bool:
    """All shapes fit, and no letter was guessed to be a number that is transposed or summed."""

    def is_idle(e: Expr) -> bool:
        on_array = isinstance(e, Transpose) or (isinstance(e, Applied) and e.word.name in ON_ARRAYS)
        return on_array and any(not a.shape and set(parts(a)) & numbers for a in children(e))

    numbers = {v for v in claim.guessed if not v.shape}
    return all(step.fits for step in claim.steps) and not any(map(is_idle, _nodes(claim)))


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


def _readings(attempt: Callable[[Guesses], Claim], text: str) -> list[Claim]:
    """Those in which all shapes fit, the likeliest first, or else the conventional one."""
    fitting: list[Claim] = []
    results: list[Claim | ValueError] = []
    least = 1
    for cost, result in _attempts(attempt, text):
        if cost > least:
            break
        if len(results) == MOST_ATTEMPTS:
            if fitting or isinstance(results[0], Claim):
                raise ValueError(
                    "This can be read in too many ways. Declare its letters with `let`."
                )
            break
        results.append(result)
        if isinstance(result, Claim) and _is_plausible(result):
            fitting.append(result)
            least = cost
    if not fitting:
        if isinstance(results[0], ValueError):
            raise results[0]
        return [results[0]]
    return sorted(fitting, key=_broadcasts)


def _is_textbook(text: str, found: Sequence[Side]) -> bool:
    return bool(TEXTBOOK.search(text)) or any(any(s.syntax.find_data("run")) for s in found)


def read_claim(text: str) -> list[Claim]:
    """The readings of `let` lines and equalities. Text that has none raises ValueError."""
    refuse_long(text)
    rows = statements(text)

    def numbered(line: int) -> int | None:
        return line if rows[1:] else None

    lets, others = [], []
    for line, row in rows:
        with on_line(numbered(line)):
            if let := let_statement(line, row):
                lets.append(let)
            else:
                others.append((line, row))
    folded = " ".join(row for _, row in rows)
    own = declared(lets, folded)
    definitions = [let for let in lets if isinstance(let, Definition)]
    names = kinds_with(ClaimScope(own, Guesses(), False), definitions)
    bodies, chains = [], []
    for let in definitions:
        with on_line(let.line):
            bodies.append(Side(let.line, let.text, definition_syntax(let, names)))
    for line, row in others:
        with on_line(numbered(line)):
            chains.append((line, sides(line, row, names)))
    pairs = list(equalities(chains))
    found = list(dict.fromkeys(side for pair in pairs for side in pair))
    textbook = _is_textbook(text, [*bodies, *found])

    def attempt(guesses: Guesses) -> Claim:
        scope = ClaimScope(own, guesses, textbook)
        scope.awaited = {let.name for let in definitions} - {*BOOK_SYMBOLS, *BOOK_DEFINITIONS}

        def claim(*steps: Equality) -> Claim:
            variables = [v for v in own.values() if isinstance(v, Variable)]
            symbols = (*variables, *scope.guessed, *scope.defined)
            return Claim(steps, symbols, tuple(scope.guessed), (), textbook)

        for let, body in zip(definitions, bodies, strict=True):
            try:
                with on_line(let.line):
                    scope.define(let, body.syntax)
            except ShapeError as clash:
                if guesses.learn(clash):
                    raise Retry from None
                return claim(Equality(let.line, None, None, str(clash)))
        read = {}
        for side in found:
            with on_line(numbered(side.line)):
                read[side] = _side(side, scope, guesses)
        return claim(*(_equality(b.line, read[a], read[b], guesses) for a, b in pairs))

    readings = _readings(attempt, folded)
    _refuse_slip_of_case(readings[0], own)
    return readings


def _refuse_slip_of_case(claim: Claim, own: Mapping[str, Meaning]) -> None:
    """In z == x @ w, the x that cannot fit is the book's X."""
    words = set(re.findall(r"\w+", str(claim)))
    if not all(step.fits for step in claim.steps) and words & {"w", *BOOK_DEFINITIONS} - set(own):
        for v in claim.guessed:
            if (other := v.name.swapcase()) in (*BOOK_SYMBOLS, *BOOK_DEFINITIONS):
                raise ValueError(f"the name “{v.name}” is not defined; did you mean {other}?")


def read_answer(
    text: str, target: Expr, names: Mapping[str, Meaning], banned: Mapping[str, str]
) -> list[Claim]:
    """The readings of `target == text`. Whatever stands before a last = is passed over."""
    refuse_long(text)
    row = " ".join(row for _, row in statements(text))
    cuts = [
        k + 1
        for k, (c, depth) in enumerate(zip(row, depths(row), strict=True))
        if c == "=" and depth <= 0
    ]
    row = row[max(cuts, default=0) :].strip()
    (side, *_) = sides(1, row, Scope(names).kinds())
    if side is None:
        raise ValueError("Give a formula.")
    textbook = _is_textbook(text, [side])

    def attempt(guesses: Guesses) -> Claim:
        scope = Scope(names, guesses, textbook=textbook, banned=banned)
        answer = _side(side, scope, guesses)
        return Claim((_equality(1, (target, ""), answer, guesses),), textbook=textbook)

    return _readings(attempt, row)
