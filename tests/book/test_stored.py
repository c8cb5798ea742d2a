"""Links and answers that a released site left with its readers, opened on today's."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

RELEASE = Path(__file__).parents[1] / "released" / "4b6539a"
LINKS, ANSWERS = (
    json.loads((RELEASE / f"{name}.json").read_bytes()) for name in ("links", "stored-answers")
)


def grouped(rows, key):
    groups = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return pytest.mark.parametrize(("name", "rows"), groups.items(), ids=list(groups))


@grouped(LINKS, lambda row: row["link"].partition("#")[0])
def test_a_link_opens_its_figure_as_it_was_left(name, rows, site, tab):
    for row in rows:
        tab.goto(f"{site.as_uri()}/{row['link']}", wait_until="domcontentloaded")
        _, key, copy, _ = row["link"].partition("#")[2].split("-", 3)
        figure = tab.locator(f'[data-name="{key}-{copy}"] [data-widget]')
        expect(figure.locator(".lb-numbers b")).to_have_text(row["numbers"], timeout=60_000)
        expect(figure).to_be_in_viewport(timeout=60_000)
    assert tab.problems == []


@grouped(ANSWERS, lambda row: row["page"])
def test_a_stored_answer_is_shown_with_its_verdict(name, rows, site, tab):
    for row in rows:
        tab.add_init_script(f"localStorage.setItem(...{json.dumps([row['key'], row['stored']])})")
    tab.goto((site / name).as_uri(), wait_until="domcontentloaded")
    for row in rows:
        exercise = tab.locator(f"[data-exercise={row['key'].rpartition('/')[2]}]")
        field = exercise.locator("[name=answer]:is([type=text], :checked)")
        expect(field).to_have_value(json.loads(row["stored"])["answer"], timeout=60_000)
        exercise.scroll_into_view_if_needed()  # A formula is marked once the reader comes to it.
        if row["status"]:
            expect(exercise).to_have_attribute("data-status", row["status"], timeout=120_000)
        assert exercise.get_attribute("data-status") == row["status"]


def test_every_live_figure_has_a_name_for_its_links(book_page, site):
    page = (site / f"{book_page.stem}.html").read_text("utf-8")
    assert page.count('<div class="lb-host"') == page.count('<div class="lb-host" data-name=')
