"""Files of exercises that are not the book's."""

import os

import pytest

from logitbook.classroom import bank

IMPORTS = "from logitbook.classroom.draw import Draw\nfrom logitbook.classroom.exercise import *\n"
BODY = """
    answer = Choice(solution="Yes.", wrong=[Wrong("No.", "a", ""), Wrong("Never.", "b", "")])
    return Exercise(
        title="T", kind="predict", level="hard", statement="S", answer=answer, hints=[], worked="W"
    )
"""


@pytest.fixture
def load(tmp_path):
    edits = iter(range(1, 1000))

    def load(source, seed=None):
        (file := tmp_path / "week one.py").write_text(source)
        os.utime(file, (0, next(edits)))
        return bank.load(file, 14, seed)

    return load


@pytest.mark.parametrize(
    ("top", "returns"),
    [
        ("", "Exercise"),
        ("", "'Exercise'"),
        ("from __future__ import annotations\n", "Exercise"),
        (
            "from __future__ import annotations\nimport logitbook.classroom.exercise as e\n",
            "e.Exercise",
        ),
    ],
)
def test_exercises_are_found_however_they_are_annotated(load, top, returns):
    helpers = "def numbers(draw):\n    return 1\ndef other(a) -> 'Unknown': ...\n"
    both = "".join(f"def {name}(draw: Draw) -> {returns}:{BODY}" for name in ("b", "a"))
    found = load(top + IMPORTS + helpers + both)
    assert [(each.key, each.number) for each in found] == [("b", "14.1"), ("a", "14.2")]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "week one.py has no exercise"),
        (f"def a(draw) -> object:{BODY}", "has no exercise"),
        (f"def a(draw) -> Exercise:{BODY}def b(draw):{BODY}", "`b` needs the annotation"),
    ],
)
def test_no_exercise_is_missed_in_silence(load, source, message):
    with pytest.raises(ValueError, match=message):
        load(IMPORTS + source)


def test_rewording_the_options_moves_no_letter(load):
    source, seeds = f"{IMPORTS}def a(draw) -> Exercise:{BODY}", [None, *map(str, range(40))]
    before = [load(source, seed)[0].answer for seed in seeds]
    reworded = source.replace("Yes.", "Indeed.").replace("No.", "Not so.")
    after = [load(reworded, seed)[0].answer for seed in seeds]
    assert {answer.solution for answer in after} == {"Indeed."}
    assert [answer.order for answer in after] == [answer.order for answer in before]
    assert {answer.letter for answer in after} == set("abc")


def test_a_shuffle_of_the_wrong_length_is_refused(load):
    source = f"{IMPORTS}def a(draw) -> Exercise:{BODY}".replace("Choice(", "Choice(shuffle=[1], ")
    with pytest.raises(ValueError, match="needs 3 numbers"):
        load(source)
