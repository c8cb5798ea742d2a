"""Opens pages in headless Chromium, and reports what a reader would find wrong with them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Route, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else Playwright's own."""
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=on_path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


def watch(page: Page) -> list[str]:
    """A list that grows with the page's errors and outside requests. The requests are blocked."""
    problems: list[str] = []

    def is_outside(url: str) -> bool:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"

    def block(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(is_outside, block)
    page.on("pageerror", lambda error: problems.append(f"script error: {error}"))
    page.on(
        "console",
        lambda m: problems.append(f"console error: {m.text}") if m.type == "error" else None,
    )
    return problems


def visit(page: Page, url: str) -> None:
    """Open a page of the site, and wait until its mathematics is set and its widgets mounted."""
    page.goto(url, timeout=120_000)
    page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => null)")
    page.wait_for_function("!document.querySelector('.lb-host[data-mounting]')", timeout=120_000)


def audit(page: Page) -> dict[str, list[str]]:
    """Unfold everything, then list TeX `errors`, `raw` TeX and formulas that `overflow`."""
    script = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
    findings: dict[str, list[str]] = page.evaluate(script)
    return findings
