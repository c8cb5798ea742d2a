"""Reads what was handed in, and decides whose each file is. Nothing here writes or runs."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from logitbook.data import folded

from .handout import ANSWER_LINE, METADATA, STUDENT_LINE

MAX_BYTES = 20_000_000
MOST_CELLS = 2000
MOST_FILES = 20_000
SHORTEST_MENTION = 3
"""A shorter id turns up in a file's name by chance, as 2 does in "week 2"."""


@dataclass(frozen=True)
class Cell:
    place: int
    """Counted from 1, among all the notebook's cells."""
    source: str
    is_code: bool
    exercise: str = ""


@dataclass(frozen=True)
class Submission:
    path: Path
    """Relative to the folder of submissions."""
    modified: float = 0.0
    cells: Sequence[Cell] = ()
    issued_to: str = ""
    problem: str = ""


@dataclass
class Pile:
    """Each student's files, with the one to grade first, and the files of nobody."""

    owned: dict[str, list[Submission]] = field(default_factory=lambda: defaultdict(list))
    strays: list[Submission] = field(default_factory=list)


def _mark(holder: dict[str, Any], name: str) -> str:
    return str(holder.get("metadata", {}).get(METADATA, {}).get(name, ""))


def _cells(notebook: dict[str, Any]) -> Iterator[Cell]:
    for place, cell in enumerate(notebook["cells"], start=1):
        source, is_code = "".join(cell["source"]), cell["cell_type"] == "code"
        source = source.encode(errors="replace").decode()  # JSON allows half a character.
        marks = list(ANSWER_LINE.finditer(source))
        # Answer cells that were merged into one come apart again.
        cuts = pairwise([0, *(mark.start() for mark in marks[1:]), len(source)])
        numbers = [mark[1] for mark in marks] or [_mark(cell, "exercise")]
        for (start, end), number in zip(cuts, numbers, strict=True):
            yield Cell(place, source[start:end], is_code, number)


def read_submission(folder: Path, path: Path) -> Submission:
    """Its content decides whether it is a notebook, since platforms add endings such as .txt."""
    try:
        status = (folder / path).stat()
        if status.st_size > MAX_BYTES:
            return Submission(path, problem=f"is over the limit of {MAX_BYTES / 1e6:g} MB")
        notebook = json.loads((folder / path).read_bytes())
        cells, issued_to = list(_cells(notebook)), _mark(notebook, "student")
    except OSError as error:
        return Submission(path, problem=f"could not be opened ({error.strerror})")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        problems = {".ipynb": "is damaged, or not a notebook", ".zip": "is an archive: unpack it"}
        return Submission(path, problem=problems.get(path.suffix.lower(), "is not a notebook"))
    if len(cells) > MOST_CELLS:
        return Submission(path, 0.0, (), issued_to, f"is over the limit of {MOST_CELLS} cells")
    lines = (id for cell in cells for id in STUDENT_LINE.findall(cell.source))
    return Submission(path, status.st_mtime, cells, issued_to or next(lines, ""))


def _files(folder: Path) -> Iterator[Path]:
    """Hidden files are Jupyter's checkpoints and the like."""
    for count, file in enumerate(folder.rglob("*")):
        if count >= MOST_FILES:
            raise ValueError(f"{folder} holds over {MOST_FILES:,} files. Is it the right folder?")
        path = file.relative_to(folder)
        if file.is_file() and not any(part.startswith((".", "__MACOSX")) for part in path.parts):
            yield path


def _mentions(path: Path, id: str) -> bool:
    """`id` stands in the path as a word of its own. It is already folded."""
    name = folded(path.with_suffix("").as_posix())
    return id in name and bool(re.search(rf"(?<![^\W_]){re.escape(id)}(?![^\W_])", name))


def _owner(file: Submission, ids: Sequence[str], alone: bool) -> str | None:
    """Where a file was put says who handed it in. The id inside says only whose it once was."""
    folder, stem, inside = map(folded, (file.path.parent.name, file.path.stem, file.issued_to))
    if alone and folder in ids:
        return folder
    if stem in ids:
        return stem
    named = [id for id in ids if _mentions(file.path, id)]
    if inside in named:
        return inside
    named = [id for id in named if not any(id != other and id in other for other in named)]
    if len(named) == 1 and len(named[0]) >= SHORTEST_MENTION:
        return named[0]
    return inside if inside in ids else None


def collect(folder: Path, roster: Sequence[str], numbers: Sequence[str]) -> Pile:
    """`numbers` are the assignment's exercises, which tell its notebooks from last week's."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Put the submissions, unpacked, into one.")
    ids, pile = {folded(id): id for id in roster}, Pile()
    files = [read_submission(folder, path) for path in sorted(_files(folder))]
    notebooks = Counter(file.path.parent for file in files if not file.problem)
    for file in files:
        owner = _owner(file, list(ids), alone=notebooks[file.path.parent] <= 1)
        (pile.owned[ids[owner]] if owner else pile.strays).append(file)
    for id, own in pile.owned.items():
        own.sort(key=lambda file: _precedence(file, folded(id), numbers), reverse=True)
    return pile


def _precedence(file: Submission, id: str, numbers: Sequence[str]) -> tuple[float, ...]:
    return (
        not file.problem,
        any(cell.exercise in numbers for cell in file.cells),
        folded(file.issued_to) == id,
        _mentions(file.path, id),
        file.modified,
    )
