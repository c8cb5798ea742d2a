"""Draws each student's exercises, and shows that each can be solved."""

from collections.abc import Sequence

from tqdm import tqdm

from logitbook.classroom import bank
from logitbook.classroom.exercise import Exercise
from logitbook.classroom.function_calls import defined
from logitbook.classroom.marking import marked

from .roster import Student


def chosen_exercises(chapters: Sequence[int], only: Sequence[str], proofs: bool) -> list[Exercise]:
    found = [exercise for chapter in sorted(set(chapters)) for exercise in bank.exercises(chapter)]
    numbered = {exercise.number: exercise for exercise in found}
    for number in only:
        if number not in numbered:
            raise ValueError(f"Those chapters have no exercise {number}.")
        if not (proofs or numbered[number].answer.describe().cell):
            raise ValueError(f"Exercise {number} is a proof. To set it, add --proofs.")
    found = [exercise for exercise in found if exercise.number in (only or numbered)]
    return [exercise for exercise in found if proofs or exercise.answer.describe().cell]


def require_solvable(exercise: Exercise) -> None:
    """The answer in the teacher's copy must earn the mark."""
    cell = exercise.answer.describe().cell
    if cell and not (feedback := marked(exercise.answer, defined(cell.solved, cell.name))):
        raise ValueError(f"Exercise {exercise.number} rejects its own solution: {feedback!r}")


def drawn_papers(
    students: Sequence[Student], exercises: Sequence[Exercise], seed: str
) -> dict[Student, list[Exercise]]:
    drawn, checked = {}, set()
    for student in tqdm(students, "Drawing", unit="student", disable=None):
        own = f"{seed}/{student.id}" if seed else student.id
        drawn[student] = [bank.exercise(exercise.key, own) for exercise in exercises]
        for exercise in drawn[student]:
            if repr(exercise.answer) not in checked:
                require_solvable(exercise)
                checked.add(repr(exercise.answer))
    return drawn
