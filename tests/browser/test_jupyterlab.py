"""One exported chapter, in the JupyterLab that `logitbook notebooks --open` starts."""

import json
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest
from jupyter_client.blocking import BlockingKernelClient
from playwright.sync_api import expect

from logitbook.publishing.sources import find_book

SETTINGS = {
    "ServerApp": {"open_browser": False, "ip": "127.0.0.1", "port": 0},
    "LabApp": {
        "open_browser": False,
        # These three would have the server call the outside world.
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}


def eventually(look, what):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.2)
    return found


@pytest.fixture
def lab(tmp_path):
    home = tmp_path / "jupyter"
    home.mkdir()
    (home / "jupyter_server_config.json").write_text(json.dumps(SETTINGS))
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    command = [sys.executable, "-m", "logitbook.cli", "notebooks", tmp_path / "mine", "--open"]
    environment = os.environ | dict.fromkeys(folders, str(home))

    def started():
        assert process.poll() is None, "JupyterLab stopped"
        return [text for file in home.glob("jpserver-*.json") if (text := file.read_text())]

    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL) as process:
        server = json.loads(eventually(started, "JupyterLab")[0])
        try:
            yield SimpleNamespace(home=home, url=server["url"], token=server["token"])
        finally:
            os.kill(server["pid"], signal.SIGTERM)


def evaluate(lab, expression):
    """The value of the expression in the notebook's own kernel, by way of JSON."""
    (connection,) = lab.home.glob("kernel-*.json")
    client = BlockingKernelClient(connection_file=str(connection))
    client.load_connection_file()
    client.start_channels()
    try:
        wanted = {"value": expression}
        reply = client.execute("", silent=True, user_expressions=wanted, reply=True, timeout=300)
    finally:
        client.stop_channels()
    value = reply["content"]["user_expressions"]["value"]
    assert value["status"] == "ok", value
    return json.loads(value["data"]["text/plain"])


def test_a_chapter_reads_well_and_a_drag_reaches_python(lab, tab, drag):
    chapters = find_book().chapters
    chapter = next(page for page in chapters if "\nwidget = " in page.read_text("utf-8"))
    tab.goto(f"{lab.url}lab/tree/{chapter.stem}.ipynb?token={lab.token}")
    expect(tab.get_by_text("| Idle")).to_be_visible(timeout=120_000)
    tab.get_by_role("menuitem", name="Run", exact=True).click()
    tab.locator("[data-command='runmenu:run-all']").click()

    widget = tab.locator("[data-widget]").last
    expect(widget).to_have_attribute("data-solver", "python", timeout=300_000)
    readout = widget.get_by_role("status")
    widget.scroll_into_view_if_needed()
    expect(readout).to_have_attribute("aria-busy", "false", timeout=60_000)
    before, text = np.array(evaluate(lab, "widget.X.tolist()")), readout.text_content()
    drag(widget)
    expect(readout).not_to_have_text(text, timeout=60_000)
    expect(widget).to_have_attribute("data-solver", "python")
    moved = np.any(np.array(evaluate(lab, "widget.X.tolist()")) != before, axis=1)
    assert moved.sum() == 1
    assert before[moved, 0] == pytest.approx(before[:, 0].min(), abs=0.02 * np.ptp(before[:, 0]))

    assert tab.locator(".jp-OutputArea [data-verdict='proved']").count() >= 4
    assert tab.locator(".jp-OutputArea .derivation mjx-container").count() > 0
    assert tab.locator(".jp-MarkdownOutput mjx-container").count() > 0
    assert tab.locator("mjx-merror, [data-mime-type$='stderr']").count() == 0
    assert [problem for problem in tab.problems if problem.startswith("outside")] == []
