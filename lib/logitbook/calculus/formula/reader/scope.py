"""What names mean while a text is read, and the choices made where it could mean two things."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from logitbook.calculus.formula.expression import Expr, Function, Variable, Word
from logitbook.calculus.formula.limits import MOST_GUESSES
from logitbook.calculus.formula.shapes import Dim, Index, ShapeError
from logitbook.calculus.formula.vocabulary import VOCABULARY, Meaning, variable

from .tokens import unknown

USUALLY_NUMBERS = "c t s k h alpha gamma eta epsilon tau rho kappa"


UNCONVENTIONAL = 10
"""The cost of a capital that is no matrix. Such a reading is offered, and never assumed."""


def no_function(name: str) -> ValueError:
    return ValueError(
        f"the function “{name}” is not defined; define it with a line such as "
        f"`let {name}(x) = …`, or to multiply, write *"
    )


class Option(NamedTuple):
    advice: str
    """How to say that this is meant."""
    cost: int = 0
    """How far it departs from convention."""
    last_resort: bool = False
    """It casts no doubt on another reading that is true."""


@dataclass
class Guesses:
    """One way through a text's open questions. A question that is not in `taken` gets option 0."""

    taken: Mapping[str, int] = field(default_factory=dict)
    same: dict[Dim, Dim] = field(default_factory=dict)
    """What each unknown size has turned out to be."""
    asked: dict[str, Sequence[Option]] = field(default_factory=dict)
    sizes: dict[Dim, str] = field(default_factory=dict)
    """Each unknown size, with advice for the case that nothing settles it."""

    def choose(self, question: str, *options: Option) -> int:
        self.asked[question] = options
        return self.taken.get(question, 0)

    def size(self, of: str, advice: str = "") -> Dim:
        dim = Dim(f"?{of}", 0, "ijk")
        self.sizes[dim] = advice
        return self.settled(dim)

    def settled(self, dim: Dim) -> Dim:
        while dim in self.same:
            dim = self.same[dim]
        return dim

    def learn(self, clash: ShapeError) -> bool:
        """Whether the clash only shows what an unknown size is."""
        for a, b in (clash.sizes, clash.sizes[::-1]) if clash.sizes else ():
            if a in self.sizes and a != b and b.name != "1":
                self.same[a] = b
                return True
        return False


class Scope:
    """The names of a page, or of a claim. Only a claim's reader may guess."""

    def __init__(
        self,
        names: Mapping[str, Meaning],
        guesses: Guesses | None = None,
        *,
        columns: bool = False,
        textbook: bool = True,
        open_letters: bool = False,
        banned: Mapping[str, str] | None = None,
    ) -> None:
        self.names = dict(names)
        self._guesses = guesses
        self.columns = columns
        """Vectors are N×1, one index is enough for them, and a 1×1 product is a number."""
        self.textbook = textbook
        """The text is no NumPy, so A² is AA."""
        self.open_letters = open_letters
        self.banned = banned or {}
        """Why a name may not be used."""
        self.guessed: list[Variable] = []
        self.indices: dict[str, Index] = {}
        self.places: dict[str, set[str]] = defaultdict(set)
        """Where each letter stands."""
        self.before_bracket: set[str] = set()

    def kinds(self) -> dict[str, bool]:
        return {name: isinstance(meaning, Function | Word) for name, meaning in self.names.items()}

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def __getitem__(self, name: str) -> Meaning:
        if name in self.indices:
            return self.indices[name]
        if name.startswith("np."):
            meaning = VOCABULARY[name.removeprefix("np.")]
        else:
            meaning = self.names[name] if name in self.names else self.missing(name)
        if isinstance(meaning, Function | Word):
            name = meaning.name
        if name in self.banned:
            raise ValueError(self.banned[name])
        return meaning

    def missing(self, name: str) -> Meaning:
        """A letter's shape comes from convention, and its sizes from its use."""
        if not self.open_letters:
            raise unknown(name, self.kinds())
        stem = re.sub(r"\d+$", "", name)
        if stem != name and stem in self and stem not in {v.name for v in self.guessed}:
            number = name.removeprefix(stem)
            raise ValueError(
                f"“{name}” is not defined. For an entry, counted from 0, write {stem}[{number}]; "
                f"for a letter of its own, declare it with `let {name}: …`."
            )
        if len(self.guessed) == MOST_GUESSES:
            raise ValueError(f"At most {MOST_GUESSES} letters may go without a `let` line.")
        ranks = (0, 1) if name in USUALLY_NUMBERS.split() else (1, 0)
        costs = (
            {2: 0, 1: UNCONVENTIONAL, 0: UNCONVENTIONAL}
            if name[0].isupper()
            else dict.fromkeys(ranks, 0)
        )
        rank = list(costs)[self.choose(name, *(Option("", cost) for cost in costs.values()))]
        return self.guess(name, rank)

    def guess(self, name: str, rank: int) -> Variable:
        found = variable(name, tuple(self.size(f"{name}.{k}") for k in range(rank)))
        self.names[name] = found
        self.guessed.append(found)
        return found

    def choose(self, question: str, *options: Option) -> int:
        if self._guesses is None:
            advice = ", or ".join(option.advice for option in options)
            raise ValueError(f"This could mean two things: write {advice}.")
        return self._guesses.choose(question, *options)

    def size(self, of: str, advice: str = "") -> Dim:
        if self._guesses is None:
            raise ValueError(advice or f"The size of {of} is not known.")
        return self._guesses.size(of, advice)

    def is_open(self, e: Expr) -> bool:
        """Whether any of its sizes is still to be found."""
        return any(dim.name.startswith("?") for dim in e.shape)
