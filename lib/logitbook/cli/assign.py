"""`logitbook assign`: a notebook for each student, with numbers of their own."""

import argparse
import re
import sys
from pathlib import Path

from . import table_options

HELP = "write each student their own notebook"


def configure(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--roster", required=True, type=Path, metavar="FILE", help="a table with an id column")
    add("--chapters", required=True, type=_chapters, metavar="2,3", help="whose exercises to set")
    add("--out", required=True, type=Path, metavar="DIR", help="a new or empty folder")
    add("--only", type=_items, default=[], metavar="2.1,3.4", help="set just these exercises")
    add("--proofs", action="store_true", help="also set proofs, which you mark yourself")
    add("--seed", default="", metavar="WORD", help="other numbers, which only this word gives")
    table_options.add_layout(command.add_argument_group("reading the roster").add_argument)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def _chapters(text: str) -> list[int]:
    if not all(re.fullmatch(r"\d{1,3}", item) for item in _items(text)):
        raise argparse.ArgumentTypeError("give chapter numbers with commas, such as 2,3")
    return list(map(int, _items(text)))


def run(options: argparse.Namespace) -> int:
    from logitbook.classroom.course import (
        chosen_exercises,
        drawn_papers,
        students_in,
        write_assignment,
    )
    from logitbook.data import read_table
    from logitbook.runtime import require_free

    require_free(options.out)
    table = read_table(options.roster, expect="id", **table_options.keywords(options))
    for note in table.notes:
        print(f"logitbook: {note}", file=sys.stderr)
    students = students_in(table)
    exercises = chosen_exercises(options.chapters, options.only, options.proofs)
    write_assignment(options.out, drawn_papers(students, exercises, options.seed))
    print(f"Students: {len(students)}. Exercises: {', '.join(e.number for e in exercises)}.")
    print(f"Hand out the notebooks in {options.out / 'students'}. The rest holds the answers.")
    return 0
