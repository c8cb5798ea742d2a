import pytest

from logitbook.publishing import execution


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Stands in for lib/logitbook in the cache's fingerprint."""
    folder = tmp_path / "library"
    folder.mkdir()
    (folder / "solver.py").write_text("STEPS = 1\n")
    monkeypatch.setattr(execution, "PACKAGE", folder)
    return folder


@pytest.fixture
def scratch_book(write_book, tmp_path, library):
    return lambda pages: write_book(tmp_path / "sources", pages)
