"""The checks that every page has to pass can fail."""

import pytest

from logitbook.publishing.browser import audit, visit
from logitbook.publishing.server import local_server
from logitbook.publishing.site import build

pytestmark = pytest.mark.build

PAGE = r"""# Faults

Good $a^2$, bad $\nosuchmacro$, and unclosed \\(b.

$$
WIDE
$$

<details><summary>More</summary><span class="folded-math">\(\frac{1}\)</span></details>
<script>console.error("logged")</script>
<script>missing()</script>
<img alt="" src="http://localhost:PORT/picture.png">
""".replace("WIDE", " + ".join("x" * 60))


def test_each_kind_of_fault_is_found(write_book, tab, tmp_path):
    # Only 127.0.0.1 counts as inside, so a port of our own can stand for the outside world.
    with local_server(tmp_path) as server:
        port = server.server_port
        build(write_book(tmp_path, {"index": PAGE.replace("PORT", str(port))}), tmp_path / "out")
        visit(tab, (tmp_path / "out" / "index.html").as_uri())
    findings = audit(tab)
    assert [error.split(": ")[-1] for error in findings["errors"]] == [r"\nosuchmacro", r"\frac{1}"]
    assert len(findings["raw"]) == len(findings["overflow"]) == 1
    assert {
        "console error: logged",
        "script error: missing is not defined",
        f"outside request: http://localhost:{port}/picture.png",
    } <= set(tab.problems)
