import copy
import csv
import json

import openpyxl
import psutil
import pytest
from bs4 import BeautifulSoup
from jupyter_client.asynchronous import AsyncKernelClient

from logitbook.classroom import bank, probe
from logitbook.classroom.course.gradebook import inert
from logitbook.classroom.course.reports import typeset
from logitbook.classroom.markdown import question

MARKUP = "<img src=x onerror=alert(1)>"


def cell_of(notebook, number):
    mark = {"exercise": number}
    return next(cell for cell in notebook["cells"] if cell["metadata"].get("logitbook") == mark)


def code(source):
    return {"cell_type": "code", "source": source, "metadata": {}}


def points(row):
    return [int(row[f"ex_{number}"]) for number in ("2.1", "2.2", "2.3", "7.5")]


@pytest.fixture
def grade(sample, tmp_path, command):
    def run(files, *options):
        folder, out = tmp_path / "in", tmp_path / "grades.csv"
        folder.mkdir()
        for name, notebook in files.items():
            (folder / name).write_text(json.dumps(notebook))
        before = {file: file.read_bytes() for file in folder.iterdir()}
        exit_code, said = command("grade", sample, folder, "--out", out, *options)
        assert exit_code == 0, said
        assert {file: file.read_bytes() for file in folder.iterdir()} == before
        assert out.read_bytes().startswith(b"\xef\xbb\xbf")
        with out.open(encoding="utf-8-sig", newline="") as file:
            return {row["id"]: row for row in csv.DictReader(file)}

    return run


def page(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_format_1_is_graded_without_the_books_exercises(grade, solved, tmp_path, monkeypatch):
    monkeypatch.delattr(bank, "definitions")
    rows = grade({"renamed.ipynb": solved, "stranger.txt": 1})
    assert [
        (r["id"], r["name"], r["score"], r["max_score"], r["status"]) for r in rows.values()
    ] == [
        ("007", "試験", "4", "4", "graded"),
        ("008", "'=1+1", "0", "4", "missing"),
    ]
    summary = page(tmp_path / "grades-summary.html").text
    assert "Proof to mark: 7.6" in summary
    assert "stranger.txt is not a notebook" in summary
    assert page(tmp_path / "grades-feedback/007.html").find("math")


def test_another_students_answers_meet_ones_own_key(grade, solved, tmp_path):
    row = grade({"008.ipynb": solved})["008"]
    assert (row["status"], row["ex_2.1"]) == ("flagged", "0")
    assert "issued to 007" in row["notes"]
    assert "issued to" not in page(tmp_path / "grades-feedback/008.html").text


def test_outputs_stale_names_and_spare_copies_earn_nothing(grade, solved, tmp_path):
    number, formula, function, choice = (cell_of(solved, n) for n in ("2.1", "2.2", "2.3", "7.5"))
    solved["cells"].insert(2, code(number["source"][1:]))
    solved["cells"].insert(3, code(f"raise ValueError({MARKUP!r})"))
    number.update(source="pass", outputs=[{"output_type": "stream", "text": "✓ Right."}])
    solved["cells"].remove(formula)
    function["source"] = f"def gradient(X, y, w):  # {MARKUP}\n return X.T @ (y - sigmoid(X @ w))"
    solved["cells"].append(copy.deepcopy(choice) | {"source": f"answer = {MARKUP!r}"})
    row = grade({"007.ipynb": solved})["007"]
    assert points(row) == [0, 0, 0, 0]
    assert "Read answer 2.1" in row["notes"]
    assert "2.2 is missing" in row["notes"]
    assert "7.5 has 2 answer cells" in row["notes"]
    feedback, summary = (
        page(tmp_path / name) for name in ("grades-feedback/007.html", "grades-summary.html")
    )
    assert feedback.text.count(MARKUP) == 3
    assert not feedback.find("img")
    assert not summary.find("img")
    assert [cell.text for cell in summary.find("table").find_all("td")] == ["sign", "1", "2.3"]


def test_accidents_cost_only_their_own_cell(grade, solved):
    flood = "for _ in range(200): print('x' * 10**6); display('x' * 10**5)"
    solved["cells"][2:2] = map(code, ["input()", "exit()", flood, "open('litter', 'w')", "1 +"])
    for cell in solved["cells"]:
        cell["metadata"] = {}
    row = grade({"007.ipynb": solved})["007"]
    assert points(row) == [1, 1, 1, 1]
    assert "Cell 3 asked for input" in row["notes"]
    assert "Cell 4 raised SystemExit" in row["notes"]


def test_a_lost_kernel_is_replaced_and_its_names_restored(grade, solved):
    hog = "heap = [np.ones(10**7) for _ in range(10)]\nimport time; time.sleep(60)"
    solved["cells"][2:2] = map(code, ["import os; os._exit(1)", hog])
    cell_of(solved, "2.1")["source"] = "while True:\n try: sum(range(9999))\n except: pass"
    row = grade({"007.ipynb": solved}, "--cell-timeout", "6", "--memory", "300")["007"]
    assert points(row) == [0, 1, 1, 1]
    for reason in ("3 crashed the kernel", "4 used over 300 MB", "was stopped after 6 s"):
        assert reason in row["notes"]


def test_a_function_that_fails_its_trials_still_serves_later_cells(grade, solved):
    function, choice = cell_of(solved, "2.3"), cell_of(solved, "7.5")
    function["source"] = "import os\ndef gradient(X, y, w): return X if y is None else os._exit(1)"
    choice["source"].append("\nright, answer = answer, ''\nanswer = gradient(right, None, None)")
    row = grade({"007.ipynb": solved})["007"]
    assert points(row) == [1, 1, 0, 1]
    assert "while its answer was tried" in row["notes"]


@pytest.mark.parametrize("number", bank.chapters())
def test_every_question_and_guide_is_typeset_for_feedback(number):
    for exercise in bank.exercises(number, "007"):
        for text in [question(exercise), *getattr(exercise.answer, "guide", ())]:
            shown = BeautifulSoup(typeset(text), "html.parser").text
            assert not set(shown) & set("$\\"), shown


def test_a_notebook_out_of_time_keeps_its_marks_and_leaves_no_process(grade, solved, tmp_path):
    endless = f"""import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
pathlib.Path({str(tmp_path / "pid")!r}).write_text(str(child.pid))
child.wait()"""
    solved["cells"].insert(solved["cells"].index(cell_of(solved, "2.2")), code(endless))
    row = grade({"007.ipynb": solved}, "--timeout", "4")["007"]
    assert points(row) == [1, 0, 0, 0]
    assert "had used its 4 s" in row["notes"]
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_the_key_never_enters_the_kernel(grade, solved, monkeypatch):
    sent, execute = [], AsyncKernelClient.execute

    def spy(self, source, **options):
        sent.append(source)
        return execute(self, source, **options)

    monkeypatch.setattr(AsyncKernelClient, "execute", spy)
    secrets = []
    for number in ("2.1", "2.2", "2.3"):
        secrets.append(cell_of(solved, number)["source"][-1].removeprefix("answer = ").strip('" '))
        cell_of(solved, number)["source"] = "answer = 0\ndef gradient(X, y, w): return w"
    assert points(grade({"007.ipynb": solved})["007"]) == [0, 0, 0, 1]
    assert any("'gradient'" in source for source in sent)
    assert [secret for secret in secrets if secret in "".join(sent)] == []


@pytest.mark.parametrize("sent", ["", "[]", '{"outcomes": [{"data": "AA", "shape": [9]}]}'])
def test_a_garbled_answer_is_unreadable(tmp_path, sent):
    (tmp_path / "answer").write_text(sent)
    assert probe.receive(tmp_path / "answer") == {}


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", "\t=1", "\r\n =1", "＝1"])
def test_no_cell_is_a_formula(text):
    assert inert(text) == f"'{text.strip()}"


def test_a_workbook_keeps_ids_as_text(sample, tmp_path, command):
    (tmp_path / "in").mkdir()
    assert command("grade", sample, tmp_path / "in", "--out", tmp_path / "g.xlsx")[0] == 0
    sheet = openpyxl.load_workbook(tmp_path / "g.xlsx").active
    assert (sheet["A2"].value, sheet["B3"].data_type, sheet["D2"].value) == ("007", "s", 4)


@pytest.mark.parametrize("out", ["roster.csv", "in/007.ipynb", "in/new.csv", "old.csv"])
def test_nothing_is_replaced(sample, tmp_path, command, out):
    (tmp_path / "in").mkdir()
    kept = [tmp_path / name for name in ("roster.csv", "in/007.ipynb", "old-summary.html")]
    for file in kept:
        file.write_text("mine")
    assert command("grade", sample, tmp_path / "in", "--out", tmp_path / out)[0] == 1
    files = {file: file.read_text() for file in tmp_path.rglob("*") if file.is_file()}
    assert files == dict.fromkeys(kept, "mine")


def test_the_solutions_are_not_mistaken_for_submissions(sample, tmp_path, command):
    assert "holds the solutions" in command("grade", sample, sample, "--out", tmp_path / "g.csv")[1]


@pytest.mark.parametrize(
    ("record", "message"),
    [('{"format": 2}', "Upgrade"), ('{"format": 1, "students": []}', "damaged"), ("{", "damaged")],
)
def test_a_newer_or_damaged_assignment_is_refused(tmp_path, command, record, message):
    (tmp_path / "assignment.json").write_text(record)
    exit_code, said = command("grade", tmp_path, tmp_path / "in", "--out", tmp_path / "g.csv")
    assert (exit_code, message in said) == (1, True)
