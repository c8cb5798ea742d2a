"""The reference sheet: the chapters' named identities, proved afresh and set on one page."""

import ast
import hashlib
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path

from logitbook.calculus.blackboard import Derivation, conditions, display_math, prose, style

from .markdown import headings
from .sources import BookError, find_book
from .steps import board_statements, derivations, result_name


def title(chapter: Path) -> str:
    return next(iter(headings(chapter).values()), chapter.stem)


def sheet_digest(chapters: Iterable[Path]) -> str:
    """A hash of all that the sheet reads from the chapters. Their prose is no part of it."""
    total = hashlib.sha256()
    for chapter in chapters:
        try:
            statements = [ast.unparse(s) for s in board_statements(chapter) if result_name(s) != ""]
        except (SyntaxError, ValueError):
            statements = [chapter.read_text(encoding="utf-8")]  # Running it will say what is wrong.
        total.update(repr([chapter.name, title(chapter), statements]).encode())
    return total.hexdigest()


def formula(derivation: Derivation) -> str:
    steps = derivation.steps
    chain = steps[max(k for k, step in enumerate(steps) if not step.continues) :]
    assumed = " and ".join(dict.fromkeys(c for step in chain for c in conditions(step)))
    given = f' <span class="lb-if">if {assumed}</span>' if assumed else ""
    return f'<div class="lb-formula">{display_math(derivation.identity())}{given}</div>'


def entry(chapter: Path, derivation: Derivation, note: str, words: str) -> str:
    body = f'<div class="lb-words">{prose(words)}</div>' if words else formula(derivation)
    body += f'<div class="lb-note">{prose(note)}</div>' if note else ""
    number = escape(derivation.number or "")
    # As a notebook needs it. The site's build points the link at its own page.
    link = f"{escape(chapter.stem)}.ipynb#eq-{number.replace('.', '-')}"
    return (
        f'<div class="lb-entry"><div class="lb-name"><span>{prose(derivation.result)}</span> '
        f'<a href="{link}">({number})</a></div>{body}</div>'
    )


@dataclass(frozen=True, repr=False)
class ReferenceSheet:
    results: tuple[tuple[Path, tuple[Derivation, ...]], ...]
    notes: Mapping[str, str]
    in_words: Mapping[str, str]

    def __repr__(self) -> str:
        return f"<Reference sheet: {sum(len(found) for _, found in self.results)} identities>"

    def _repr_html_(self) -> str:
        css = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
        body = "".join(
            f'<div class="lb-chapter">{prose(title(chapter))}</div>'
            + "".join(
                entry(chapter, d, self.notes.get(d.result, ""), self.in_words.get(d.result, ""))
                for d in found
            )
            for chapter, found in self.results
            if found
        )
        return f'{style()}<style>{css}</style><div class="lb-sheet">{body}</div>'


def reference_sheet(
    leave_out: Collection[str] = (),
    chapters: Sequence[Path] | None = None,
    *,
    notes: Mapping[str, str] | None = None,
    in_words: Mapping[str, str] | None = None,
) -> ReferenceSheet:
    """Every derivation that has a `result`, except those whose names are in `leave_out`.

    Under a result's name, `notes` has text to follow its formula, and `in_words` has text to stand
    in the place of a formula that is only a step towards the result.
    """
    chapters = find_book().chapters if chapters is None else chapters
    notes, in_words = notes or {}, in_words or {}
    known = {result_name(s) for chapter in chapters for s in board_statements(chapter)}
    if unknown := [name for name in [*leave_out, *notes, *in_words] if name not in known]:
        # A warning fails the build, but lets a notebook saved from an earlier book still run.
        message = f"The sheet names the result “{unknown[0]}”, which no derivation has."
        warnings.warn(message, stacklevel=2)
    results = tuple(
        (chapter, tuple(derivations(chapter, lambda name: bool(name) and name not in leave_out)))
        for chapter in chapters
    )
    for chapter, found in results:
        if unnumbered := [derivation.result for derivation in found if not derivation.number]:
            raise BookError(f"book/{chapter.name}: the result “{unnumbered[0]}” needs a number.")
    return ReferenceSheet(results, notes, in_words)
