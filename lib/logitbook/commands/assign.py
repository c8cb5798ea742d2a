"""`logitbook assign`: a notebook for each student, with numbers of their own."""

import argparse
import re
import sys
from pathlib import Path

from . import tables


def configure(command: argparse.ArgumentParser) -> None:
    command.set_defaults(run=run)
    add = command.add_argument
    add("--roster", required=True, type=Path, metavar="FILE", help="a table with an id column")
    add("--chapters", required=True, type=_chapters, metavar="2,3", help="whose exercises to set")
    add("--out", required=True, type=Path, metavar="DIR", help="a new or empty folder")
    add("--only", type=_items, default=[], metavar="2.1,3.4", help="set just these exercises")
    add("--proofs", action="store_true", help="also set proofs, which you mark yourself")
    add("--seed", default="", metavar="WORD", help="other numbers, which only this word gives")
    tables.add_layout(command.add_argument_group("reading the roster").add_argument)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def _chapters(text: str) -> list[int]:
    if not all(re.fullmatch(r"\d{1,3}", item) for item in _items(text)):
        raise argparse.ArgumentTypeError("give chapter numbers with commas, such as 2,3")
    return list(map(int, _items(text)))


def run(options: argparse.Namespace) -> int:
    from logitbook.classroom.course import assignment, roster, setting, writing
    from logitbook.data.table import read_table

    writing.require_free(options.out)
    table = read_table(options.roster, expect="id", **tables.keywords(options))
    for note in table.notes:
        print(f"logitbook: {note}", file=sys.stderr)
    students = roster.students(table)
    exercises = setting.chosen(options.chapters, options.only, options.proofs)
    assignment.write_assignment(options.out, setting.papers(students, exercises, options.seed))
    print(f"Students: {len(students)}. Exercises: {', '.join(e.number for e in exercises)}.")
    print(f"Hand out the notebooks in {options.out / 'students'}. The rest holds the answers.")
    return 0
