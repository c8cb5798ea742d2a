"""`logitbook grade`: scores, feedback pages and a summary, from a folder of notebooks."""

import argparse
import math
import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryFile

HELP = "run and mark the notebooks handed in"
MISTAKES_SHOWN = 5


def configure(command: argparse.ArgumentParser) -> None:
    command.epilog = "This runs the students' code with your rights. It is not a sandbox."
    add = command.add_argument
    add("assignment", type=Path, metavar="DIR", help="the folder that assign wrote")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, which is only read")
    add("--out", required=True, type=Path, metavar="FILE", help="a new .csv or .xlsx file")
    for name, default, unit, what in [
        ("--cell-timeout", 15, "SECONDS", "for one cell"),
        ("--timeout", 120, "SECONDS", "for one notebook"),
        ("--memory", 2000, "MB", "for one notebook"),
    ]:
        add(name, type=_positive, default=default, metavar=unit, help=f"{what}; default: {default}")


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("give a number above zero")


def _require_room(options: argparse.Namespace, outputs: list[Path]) -> None:
    """Before the slow part, so that no grading is lost for want of a place to put it."""
    submissions = options.submissions.resolve()
    if options.assignment.resolve().is_relative_to(submissions):
        raise ValueError(f"{options.submissions} holds the solutions. Keep submissions apart.")
    if options.out.resolve().is_relative_to(submissions):
        raise ValueError("Give an --out outside the folder of submissions, which is only read.")
    for path in outputs:
        if os.path.lexists(path):
            raise ValueError(
                f"{path} already exists, and nothing is replaced. Choose another --out."
            )
    options.out.parent.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=options.out.parent).close()


def run(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from logitbook.classroom.course import (
        Grader,
        Limits,
        as_csv,
        as_xlsx,
        collect,
        feedback_page,
        inert,
        read_assignment,
        summary_page,
        tally,
    )
    from logitbook.runtime import new_folder, write_file

    out = options.out
    feedback, summary = (out.parent / f"{out.stem}-{end}" for end in ("feedback", "summary.html"))
    assignment = read_assignment(options.assignment)
    _require_room(options, [out, feedback, summary])
    numbers = [question.number for question in next(iter(assignment.values()))]
    pile = collect(options.submissions, [student.id for student in assignment], numbers)

    grader = Grader(Limits(options.cell_timeout, options.timeout, options.memory))
    results = [
        grader.grade(student, questions, pile.owned[student.id])
        for student, questions in tqdm(assignment.items(), "Grading", unit="student", disable=None)
    ]

    table = as_xlsx if out.suffix.lower() == ".xlsx" else as_csv
    files = {out: table(results), summary: summary_page(results, pile.strays, feedback.name)}
    with new_folder(feedback) as folder:
        for result in results:
            (folder / f"{result.student.id}.html").write_bytes(feedback_page(result))
    for path, content in files.items():
        write_file(path, content)

    counts = Counter(result.status for result in results)
    lines = [f"Students: {', '.join(f'{n} {status}' for status, n in counts.most_common())}."]
    if mistakes := tally(results)[:MISTAKES_SHOWN]:
        lines.append(f"Common mistakes: {', '.join(f'{m.name} ({m.students})' for m in mistakes)}.")
    lines += [f"Of nobody on the roster: {file.path.as_posix()}" for file in pile.strays]
    lines += [f"Scores: {out}", f"Summary: {summary}", f"Feedback: {feedback}"]
    for line in lines:  # A file's name may hold anything, a terminal's control codes included.
        print(inert(line))
    return 0
