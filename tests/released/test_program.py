"""A program written from a release's docs still runs."""

import runpy
from pathlib import Path

PROGRAM = Path(__file__).with_name("4b6539a") / "program.py"


def test_it_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(PROGRAM))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["run.gif", "step.png"]
