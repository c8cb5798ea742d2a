import json
from pathlib import Path

import pytest

from logitbook.cli import main


@pytest.fixture(scope="session")
def sample():
    """An assignment that format 1 wrote. Never regenerate it: teachers hold folders like it."""
    return Path(__file__).parent / "format-1"


@pytest.fixture
def solved(sample):
    """Student 007's solved notebook. 2.1 is a number, 2.2 a formula, 2.3 code, 7.5 a choice."""
    return json.loads((sample / "solutions" / "007.ipynb").read_bytes())


@pytest.fixture
def command(capsys):
    def run(*arguments):
        code = main(list(map(str, arguments)))
        return code, "".join(capsys.readouterr())

    return run
