"""Draws each student's exercises, and shows that each can be solved."""

import ast
from collections.abc import Sequence

from tqdm import tqdm

from .. import bank, text
from ..exercise import Code, Exercise, Proof
from ..functions import compiled
from ..marking import marked
from .roster import Student


def chosen(chapters: Sequence[int], only: Sequence[str], proofs: bool) -> list[Exercise]:
    found = [exercise for chapter in sorted(set(chapters)) for exercise in bank.exercises(chapter)]
    numbered = {exercise.number: exercise for exercise in found}
    for number in only:
        if number not in numbered:
            raise ValueError(f"Those chapters have no exercise {number}.")
        if isinstance(numbered[number].answer, Proof) and not proofs:
            raise ValueError(f"Exercise {number} is a proof. To set it, add --proofs.")
    found = [exercise for exercise in found if exercise.number in (only or numbered)]
    return [exercise for exercise in found if proofs or not isinstance(exercise.answer, Proof)]


def require_solvable(exercise: Exercise) -> None:
    """The answer in the teacher's copy must earn the mark."""
    written = text.written_answer(exercise)
    answer = compiled(written) if isinstance(exercise.answer, Code) else ast.literal_eval(written)
    if not (feedback := marked(exercise.answer, answer)):
        raise ValueError(f"Exercise {exercise.number} rejects its own solution: {feedback!r}")


def papers(
    students: Sequence[Student], exercises: Sequence[Exercise], seed: str
) -> dict[Student, list[Exercise]]:
    drawn, checked = {}, set()
    for student in tqdm(students, "Drawing", unit="student", disable=None):
        own = f"{seed}/{student.id}" if seed else student.id
        drawn[student] = [bank.exercise(exercise.key, own) for exercise in exercises]
        for exercise in drawn[student]:
            if not isinstance(exercise.answer, Proof) and repr(exercise.answer) not in checked:
                require_solvable(exercise)
                checked.add(repr(exercise.answer))
    return drawn
