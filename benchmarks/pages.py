"""How soon each page of a built site can be used, from disk, beside a page with no mathematics.

python benchmarks/pages.py _build/html
"""

import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser

from logitbook.publishing.browser import chromium

RUNS = 5


def timings(browser: Browser, page: Path) -> tuple[float, float]:
    """Seconds until the first screen is typeset and live, and until all is typeset."""
    tab = browser.new_page(viewport={"width": 1280, "height": 900})
    tab.add_init_script(path=Path(__file__).with_suffix(".js"))
    tab.goto(page.resolve().as_uri())
    first, whole = tab.evaluate("Promise.all([window.usable, window.complete])")
    tab.close()
    return first / 1000, whole / 1000


def main(site: Path) -> None:
    with chromium() as browser:

        def medians(page: Path) -> list[float]:
            runs = [timings(browser, page) for _ in range(RUNS)]
            return [statistics.median(column) for column in zip(*runs, strict=True)]

        empty = medians(site / "search.html")[0]
        print(f"The search page, which has only the theme and MathJax to load: {empty:.2f} s")
        for page in [site / "index.html", *sorted(site.glob("[0-9][0-9]-*.html"))]:
            first, whole = medians(page)
            print(f"{page.stem:24} usable {first:.2f} s ({first / empty:.1f}×), all {whole:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
