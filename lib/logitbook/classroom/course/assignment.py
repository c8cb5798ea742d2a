"""The assignment folder. It holds each student's key as data, so grading never reads the book."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..exercise import Answer, Choice, Code, Exercise, Formula, Number, Proof, Wrong
from ..text import question
from .handout import notebook
from .roster import Student, require_usable
from .writing import new_folder

FORMAT = 1
RECORD = "assignment.json"
KINDS: dict[str, type[Answer]] = {
    "formula": Formula,
    "number": Number,
    "choice": Choice,
    "code": Code,
    "proof": Proof,
}


@dataclass(frozen=True)
class Question:
    number: str
    title: str
    text: str
    answer: Answer


Assignment = dict[Student, list[Question]]


def _stored(exercise: Exercise) -> dict[str, Any]:
    kind = next(name for name, kind in KINDS.items() if isinstance(exercise.answer, kind))
    return {
        "number": exercise.number,
        "title": exercise.title,
        "text": question(exercise),
        "kind": kind,
        "answer": asdict(exercise.answer),
    }


def _restored(stored: dict[str, Any]) -> Question:
    fields = dict(stored["answer"])
    if "wrong" in fields:
        fields["wrong"] = [Wrong(**wrong) for wrong in fields["wrong"]]
    answer = KINDS[stored["kind"]](**fields)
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
