"""Shared fixtures. They import lazily, so that the solver's tests do not wait for Sphinx."""

import subprocess
import sys

import pytest


def pytest_generate_tests(metafunc):
    """A test that takes `chapter` or `book_page` runs once for each source file in _toc.yml."""
    for name, attribute in [("chapter", "chapters"), ("book_page", "pages")]:
        if name in metafunc.fixturenames:
            from logitbook.publishing.sources import find_book

            metafunc.parametrize(name, getattr(find_book(), attribute), ids=lambda page: page.stem)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and (reporter.stats.get("skipped") or reporter.stats.get("xfailed")):
        reporter.write_line("\nA skipped test fails the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def browser():
    from logitbook.publishing.browser import chromium

    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the whole book, built by the real command."""
    out = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "logitbook.cli", "build", "--out", out]
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800)
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)
    return out
