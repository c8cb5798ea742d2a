"""The real package around a one-page book, installed where the checkout cannot be seen."""

import os
import re
import shutil
import subprocess
import sysconfig
import tomllib
import venv
import zipfile
from http.client import HTTPConnection
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from logitbook.publishing.sources import find_book

ROOT = find_book().root
PAGE = """# Welcome

<div data-workbench></div>

```{code-cell}
import logitbook
from logitbook.data import penguins

data = penguins()
print(logitbook.fit(data.X, data.y).status.upper(), logitbook.__file__)
```
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel_of(project, folder):
    return next(WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"]))


@pytest.fixture(scope="module")
def project(write_book, tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    # Git ignores _python, so the install from a git URL fetches its own.
    for name in ("lib", "tools", "_python"):
        shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("node_modules"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, root)
    write_book(root, {"index": PAGE})
    identity = ["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Add a small book"]):
        run("git", *command, cwd=root)
    return root


def install(source, folder):
    """A new environment that borrows our dependencies."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    # Python reads no .pth file in a folder added this way, so the editable install stays hidden.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(folder / "bin" / "python", "-m", "pip", "install", *offline, source)
    return folder / "bin" / "logitbook"


@pytest.mark.parametrize("route", ["wheel", "git URL"])
@pytest.mark.build
def test_the_commands_work_outside_the_checkout(route, project, tmp_path):
    source = wheel_of(project, tmp_path) if route == "wheel" else f"git+{project.as_uri()}"
    logitbook = install(source, tmp_path / "environment")
    visited = tmp_path / "visited"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{visited}"\n')
    browser.chmod(0o755)
    os.mkfifo(visited)
    changes = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "BROWSER": str(browser)}
    elsewhere = {"cwd": tmp_path, "env": os.environ | changes}

    run(logitbook, "build", "--out", "site", **elsewhere)
    html = (tmp_path / "site" / "index.html").read_text("utf-8")
    assert f"CONVERGED {tmp_path / 'environment'}" in html
    assert len(list((tmp_path / "site" / "_static" / "python").glob("*.js"))) > 10

    run(logitbook, "notebooks", "notebooks", **elsewhere)
    assert "penguins()" in (tmp_path / "notebooks" / "index.ipynb").read_text("utf-8")

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([logitbook, "read", "--port", "18642"], **pipes, **elsewhere) as reader:
        try:
            line = next(line for line in reader.stdout if "The book is at" in line)
            address, port = re.search(r"(http://127\.0\.0\.1:(\d+)/)", line).groups()
            connection = HTTPConnection("127.0.0.1", int(port), timeout=30)
            connection.request("GET", "/")
            assert "CONVERGED" in connection.getresponse().read().decode()
            opened = subprocess.check_output(["cat", visited], text=True, timeout=30)
            assert opened.strip() == address
        finally:
            reader.terminate()


@pytest.mark.build
def test_without_the_registries_it_installs_and_builds_and_says_what_is_missing(
    project, tmp_path, monkeypatch
):
    for name, value in {
        "NO_INDEX": "1",
        "FIND_LINKS": str(tmp_path),
        "CONFIG_FILE": os.devnull,
    }.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    logitbook = install(f"git+{project.as_uri()}", tmp_path / "environment")
    said = subprocess.check_output([logitbook, "build", "--out", "site"], cwd=tmp_path, text=True)
    assert "was not fetched" in said
    assert '"pieces": []' in (tmp_path / "site" / "_static" / "python.js").read_text("utf-8")


def test_the_wheel_holds_the_whole_book_and_library(tmp_path):
    def files(folder):
        found = (file for file in folder.rglob("*") if file.is_file())
        return {file.relative_to(ROOT).as_posix() for file in found if file.suffix != ".pyc"}

    expected = {name.removeprefix("lib/") for name in files(ROOT / "lib")}
    sources = files(ROOT / "book") | files(ROOT / "_python") | {"_config.yml", "_toc.yml"}
    expected |= {f"logitbook/_book/{name}" for name in sources}
    with zipfile.ZipFile(wheel_of(ROOT, tmp_path)) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_lock_pins_every_dependency_and_names_no_address():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    assert not [line for line in lines if "/" in line]
    editable, *pins = [line for line in lines if not line.startswith("#")]
    assert editable == "-e ."
    locked = {}
    for pin in map(Requirement, pins):
        (exact,) = pin.specifier
        assert exact.operator == "==", pin
        if pin.marker is None or pin.marker.evaluate():
            locked[canonicalize_name(pin.name)] = exact.version
    table = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, table["dependencies"] + table["optional-dependencies"]["dev"]):
        version = locked.get(canonicalize_name(wanted.name))
        assert version is not None, f"{wanted} is not locked: run `make lock`"
        assert version in wanted.specifier, f"{wanted} is locked at {version}: run `make lock`"
