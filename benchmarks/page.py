"""Times the workbench in Chromium, from disk, beside the same calls in native Python.

python benchmarks/page.py [SITE]    # after `logitbook build`
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from logitbook import check
from logitbook.publishing.browser import chromium, visit

ROOT = Path(__file__).parents[1]
ROWS = json.loads((ROOT / "tests/cases/derivatives.json").read_text("utf-8"))
CLAIMS = [
    "\n".join([*row["let"], f"{row['ask']} == {row[answer]}"])
    for row in ROWS
    for answer in ("right", "wrong")
]
FIRST = "grad(L) == X.T @ (p - y)"
# From the press of the button to the typeset verdict, with the longest gap between two frames.
SUBMIT = """(text) => new Promise((resolve) => {
    const box = document.querySelector("[data-workbench]");
    const start = performance.now();
    let [last, gap] = [start, 0];
    box.querySelector("textarea").value = text;
    box.querySelector("form").requestSubmit();
    (function watch() {
        const now = performance.now();
        [last, gap] = [now, Math.max(gap, now - last)];
        if (box.dataset.status === "working") requestAnimationFrame(watch);
        else resolve([(now - start) / 1000, gap, box.dataset.status]);
    })();
})"""


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    site = Path(sys.argv[1] if sys.argv[1:] else ROOT / "_build/html").resolve()
    size = sum(file.stat().st_size for file in site.glob("_static/python/*.js"))
    print(f"{size / 1e6:.1f} MB to load")
    with chromium() as browser:
        tab = browser.new_page()
        visit(tab, (site / "workbench.html").as_uri())
        first, gap, _ = tab.evaluate(SUBMIT, FIRST)
        later = [tab.evaluate(SUBMIT, claim) for claim in CLAIMS]
    assert [status for *_, status in later] == ["proved", "refuted"] * len(ROWS)
    cold = seconds(subprocess.check_output, [sys.executable, "-m", "logitbook.cli", "check", FIRST])
    print(
        f"first verdict: {first:.1f} s, {first / cold:.1f} times native; longest frame {gap:.0f} ms"
    )
    check(FIRST)
    native, times = [seconds(check, claim) for claim in CLAIMS], [time for time, *_ in later]
    median = statistics.median(times)
    print(f"later: median {median:.2f} s, {median / statistics.median(native):.1f} times native")
    print(f"{sum(t > 0.5 for t in times)} of {len(times)} over 0.5 s; slowest {max(times):.1f} s")


if __name__ == "__main__":
    main()
