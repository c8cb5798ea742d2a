"""The assignment folder. It holds each student's key as data, so grading never reads the book."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from logitbook.classroom.exercise import KINDS, Answer, AnswerCell, Exercise
from logitbook.classroom.markdown import question
from logitbook.runtime import new_folder

from .handout import notebook
from .roster import Student, require_usable

FORMAT = 1
RECORD = "assignment.json"


@dataclass(frozen=True)
class Question:
    number: str
    title: str
    text: str
    answer: Answer

    @cached_property
    def cell(self) -> AnswerCell | None:
        """None if a person marks it."""
        return self.answer.describe().cell


Assignment = dict[Student, list[Question]]


def _stored(exercise: Exercise) -> dict[str, Any]:
    return {
        "number": exercise.number,
        "title": exercise.title,
        "text": question(exercise),
        "kind": exercise.answer.kind,
        "answer": exercise.answer.store(),
    }


def _restored(stored: dict[str, Any]) -> Question:
    answer = KINDS[stored["kind"]].restored(stored["answer"])
    return Question(stored["number"], stored["title"], stored["text"], answer)


def write_assignment(out: Path, papers: Mapping[Student, Sequence[Exercise]]) -> None:
    with new_folder(out) as folder:
        for name, solved in [("students", False), ("solutions", True)]:
            (folder / name).mkdir()
            for student, exercises in papers.items():
                content = notebook(student.id, exercises, solved=solved)
                (folder / name / f"{student.id}.ipynb").write_bytes(content.encode())
        students = [
            {"id": student.id, "name": student.name, "questions": list(map(_stored, exercises))}
            for student, exercises in papers.items()
        ]
        record = json.dumps({"format": FORMAT, "students": students}, ensure_ascii=False, indent=1)
        (folder / RECORD).write_bytes(f"{record}\n".encode())


def read_assignment(folder: Path) -> Assignment:
    file = folder / RECORD
    if not file.is_file():
        raise ValueError(f"{folder} has no {RECORD}. Give the folder that `assign` wrote first.")
    try:
        record = json.loads(file.read_bytes())
        version = record["format"]
        if version == FORMAT:
            assignment = {
                Student(each["id"], each["name"]): list(map(_restored, each["questions"]))
                for each in record["students"]
            }
            for student in assignment:
                require_usable(student.id, RECORD)
            (_,) = {tuple(q.number for q in questions) for questions in assignment.values()}
            return assignment
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{file} is damaged. Restore it, or run the same `assign` anew."
        ) from error
    raise ValueError(
        f"{file} has format {version!r}, and this logitbook reads format {FORMAT}. "
        "Upgrade logitbook to grade it."
    )
