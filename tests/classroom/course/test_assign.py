import json
from dataclasses import replace

import nbformat
import pytest

from logitbook.classroom import bank
from logitbook.classroom.course import assignment, handout, papers
from logitbook.classroom.exercise import Choice, Code, Formula, Proof


@pytest.fixture
def assign(tmp_path, command):
    def run(roster, *more, out="out"):
        (tmp_path / "roster.csv").write_text(roster, encoding="utf-8")
        where = ["--roster", tmp_path / "roster.csv", "--out", tmp_path / out]
        return command("assign", *where, *(more or ["--chapters", "2", "--only", "2.1"]))

    return run


def test_a_notebook_follows_from_its_id_alone(assign, tmp_path):
    (tmp_path / "b").mkdir()
    assert assign("name,ID\n試験,007\n,7\n", out="a")[0] == assign("id\nx\n007\n", out="b")[0] == 0
    assign("id\n007\n", "--chapters", "2", "--only", "2.1", "--seed", "spring", out="c")
    a, b, c = ((tmp_path / name / "students/007.ipynb").read_bytes() for name in "abc")
    assert a == b != c
    stored = assignment.read_assignment(tmp_path / "a")
    assert [(each.id, each.name) for each in stored] == [("007", "試験"), ("7", "")]
    assert len({questions[0].text for questions in stored.values()}) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("../up,a", "file's name"),
        ("a\\b,a", "file's name"),
        ("NUL,a", "file's name"),
        ("x" * 300 + ",a", "file's name"),
        (".x,a", "may not start"),
        ("=1+1,a", "may not start"),
        (",a", "Line 3 of the roster has no id"),
        ("s1,a", "line 2"),
        ("S1,a", "letter case"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_id_is_refused_and_nothing_is_written(assign, tmp_path, rows, message):
    code, said = assign(f"id,name\ns1,b\n{rows}\nlast,c\n")
    assert (code, message in said) == (1, True), said
    assert [file.name for file in tmp_path.iterdir()] == ["roster.csv"]


def test_a_second_run_replaces_nothing(assign, tmp_path):
    assign("id\na\n")
    (tmp_path / "out/students/a.ipynb").write_text("edited")
    assert assign("id\na\n")[0] == 1
    assert (tmp_path / "out/students/a.ipynb").read_text() == "edited"


@pytest.mark.parametrize("more", [["99"], ["2", "--only", "3.1"]])
def test_what_does_not_exist_cannot_be_set(assign, more):
    assert assign("id\na\n", "--chapters", *more)[0] == 1


def test_proofs_are_set_only_when_asked_for():
    def proofs(asked):
        return [e for e in papers.chosen_exercises([7], [], asked) if isinstance(e.answer, Proof)]

    assert proofs(True)
    assert not proofs(False)


def test_an_exercise_that_rejects_its_solution_is_not_handed_out():
    exercise = bank.exercise("gradient_with_ridge")
    broken = replace(exercise, answer=replace(exercise.answer, solution="X.T @ (p - y)"))
    with pytest.raises(ValueError, match="rejects its own solution"):
        papers.require_solvable(broken)


@pytest.mark.parametrize("number", bank.chapters())
def test_a_notebook_is_valid_runs_unanswered_and_holds_no_solution(number):
    exercises = bank.exercises(number, "007")
    notebook = nbformat.reads(handout.notebook("007", exercises, solved=False), 4)
    nbformat.validate(notebook)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    exec(code, {})
    everything = "\n".join(cell.source for cell in notebook.cells)
    for exercise in exercises:
        assert exercise.worked not in everything
        assert not any(hint in everything for hint in exercise.hints)
        if isinstance(exercise.answer, Code | Formula | Choice):
            assert exercise.answer.describe().cell.solved.removeprefix("answer = ") not in code
        restored = assignment._restored(json.loads(json.dumps(assignment._stored(exercise))))
        assert json.dumps(restored.answer.store()) == json.dumps(exercise.answer.store())
