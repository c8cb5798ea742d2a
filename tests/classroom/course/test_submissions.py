import json
import os

import pytest

from logitbook.classroom.course import submissions
from logitbook.classroom.course.submissions import collect

ROSTER = ["007", "008", "2", "Ab-1", "Ab-1-x"]


def hand_in(folder, name, issued_to, number="2.1", modified=None):
    cell = {"cell_type": "code", "source": [f"# Answer to exercise {number}\n", "answer = 1"]}
    notebook = {"cells": [cell], "metadata": {"logitbook": {"student": issued_to}}}
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(notebook))
    if modified:
        os.utime(folder / name, (modified, modified))


def owned(folder):
    pile = collect(folder, ROSTER, ["2.1"])
    return {id: [file.path.as_posix() for file in files] for id, files in pile.owned.items()}


@pytest.mark.parametrize(
    ("name", "issued_to", "owner"),
    [
        ("Untitled.ipynb", "007", "007"),
        ("upload 55/week 2.ipynb.txt", "007", "007"),
        ("late_008_week1.ipynb", "", "008"),
        ("ab-1.IPYNB", "", "Ab-1"),
        ("week1_ab-1-x.ipynb", "", "Ab-1-x"),
        ("008.ipynb", "007", "008"),
        ("008/007.ipynb", "007", "008"),
        ("late_008.ipynb", "007", "008"),
        ("10071.ipynb", "", None),
        ("999.ipynb", "999", None),
        (".ipynb_checkpoints/007.ipynb", "007", None),
    ],
)
def test_whose_a_file_is(tmp_path, name, issued_to, owner):
    hand_in(tmp_path, name, issued_to)
    assert owned(tmp_path) == ({owner: [name]} if owner else {})


def test_the_newest_of_a_students_own_notebooks_comes_first(tmp_path):
    hand_in(tmp_path, "007.ipynb", "007", modified=100)
    hand_in(tmp_path, "007 (1).ipynb", "007", modified=200)
    hand_in(tmp_path, "copy.ipynb", "007", modified=300)
    hand_in(tmp_path, "007 old.ipynb", "007", number="1.1", modified=400)
    (tmp_path / "007.pdf").write_text("%PDF")
    order = ["007 (1).ipynb", "007.ipynb", "copy.ipynb", "007 old.ipynb", "007.pdf"]
    assert owned(tmp_path) == {"007": order}


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"\xff\xfe{", b'{"cells": [1]}', b'{"cells": [{}]}', b"[" * 10**5],
    ids=lambda content: repr(content[:16]),
)
def test_a_damaged_file_has_its_reason(tmp_path, content):
    (tmp_path / "007.ipynb").write_bytes(content)
    assert "damaged" in collect(tmp_path, ROSTER, []).owned["007"][0].problem


def test_an_oversized_file_is_not_read(tmp_path):
    with (tmp_path / "007.ipynb").open("wb") as file:
        file.truncate(submissions.MAX_BYTES + 1)
    assert "20 MB" in collect(tmp_path, ROSTER, []).owned["007"][0].problem
