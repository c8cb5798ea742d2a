"""The glossary, the index and the Welcome page, held to the chapters that they point into."""

import re

import pytest
from docutils.nodes import make_id
from playwright.sync_api import expect

from logitbook.publishing.markdown import headings
from logitbook.publishing.notebooks.plain_markdown import PAGE_LINK
from logitbook.publishing.site import render
from logitbook.publishing.sources import find_book, read_page

BOOK = find_book()
TEXT = {page.stem: page.read_text("utf-8") for page in BOOK.pages}
HEADINGS = {page.stem: headings(page) for page in BOOK.pages}
ENTRIES = dict(re.findall(r"^### (.+)\n\n((?:(?!#).*\n)+)", TEXT["glossary"], re.M))
EQUATION = re.compile(r'(?:\\tag\{|board\.\w+\(\s*")(\d+\.\d+)')
# Bold, but only a column of one table.
NOT_TERMS = {"z", "p"}


def names(entry, language):
    return re.findall(f'<span lang="{language}">(.+?)</span>', entry)


def test_each_term_that_a_chapter_sets_in_bold_is_in_the_glossary(chapter):
    other_names = re.findall(r"\*(\w[\w -]*)\*", " ".join(" ".join(ENTRIES.values()).split()))
    known = [name.lower() for name in [*ENTRIES, *other_names]]
    prose = " ".join(c.source for c in read_page(chapter).cells if c.cell_type == "markdown")
    bold = {" ".join(words.split()) for words in re.findall(r"\*\*([^*]+)\*\*", prose)}
    # A longer phrase is emphasis, and a capital may start a sentence or name a button.
    terms = {t.lower() for t in bold if t[0].islower() and t.count(" ") < 3} - NOT_TERMS
    assert [t for t in terms if not any(n.startswith(t.removesuffix("s")) for n in known)] == []


def test_each_glossary_entry_has_both_translations_and_a_link():
    assert len(ENTRIES) == TEXT["glossary"].count("\n### ")
    for term, entry in ENTRIES.items():
        assert names(entry, "ja"), term
        assert names(entry, "zh-Hans"), term
        assert PAGE_LINK.search(entry), term


@pytest.mark.parametrize("page", ["glossary", "subject-index"])
def test_a_link_names_its_section_and_the_equations_after_it_stand_there(page):
    links = re.findall(PAGE_LINK.pattern + r"((?:,? \(\d+\.\d+\))*)", TEXT[page])
    links = [link for link in links if link[2] and link[1] != page]
    assert len(links) > 100
    for label, target, slug, cited in links:
        heading = HEADINGS[target][slug]
        where, _, title = label.partition(":&nbsp;")
        assert title == heading
        assert not target[0].isdigit() or int(where) == int(target[:2])
        section = re.split(r"\n##+ ", TEXT[target].partition(f"# {heading}\n")[2])[0]
        assert set(re.findall(r"\d+\.\d+", cited)) <= set(EQUATION.findall(section)), label


def test_the_index_is_in_order_and_its_cross_references_lead_to_entries():
    def key(words):
        return re.sub(r"[`']", "", words).lower()

    letters = TEXT["subject-index"].partition("\n## A\n")[2]
    heads = [key(head) for head in re.findall(r"^- ([^,\n]+)", letters, re.M)]
    assert heads == sorted(heads)
    for line in re.findall(r"\*see(?: also)?\* (.+)", TEXT["subject-index"]):
        for label, _, letter in PAGE_LINK.findall(line):
            assert letter == key(label)[0]
            assert any(head.startswith(key(label)) for head in heads), label


def test_the_welcome_page_lists_every_chapter_and_its_hour_has_sixty_minutes():
    listed = re.findall(r"\| \[\d+\. .+?\]\((.+?)\)", TEXT["index"])
    assert listed == [chapter.name for chapter in BOOK.chapters]
    assert sum(map(int, re.findall(r"^\| (\d+) \|", TEXT["index"], re.M))) == 60


@pytest.fixture(scope="module")
def outline(write_book, tmp_path_factory):
    """The real glossary and index, in a site whose other pages keep only what can be linked to."""
    pages = {}
    for name, text in TEXT.items():
        title, *sections = HEADINGS[name].values()
        equations = [f"$$x \\tag{{{number}}}$$" for number in EQUATION.findall(text)]
        pages[name] = "\n\n".join([f"# {title}", *(f"## {s}" for s in sections), *equations])
    pages |= {name: TEXT[name].split("---\n", 2)[2] for name in ("glossary", "subject-index")}
    root = tmp_path_factory.mktemp("outline")
    assert render(write_book(root / "sources", pages), root / "html") == []
    return root / "html"


@pytest.fixture
def search_page(outline, browser):
    tab = browser.new_page()
    yield tab, (outline / "search.html").as_uri()
    tab.close()


@pytest.mark.build
def test_search_leads_from_every_name_in_every_language_to_its_entry(search_page):
    tab, url = search_page
    tab.goto(url)
    tab.wait_for_function("Search.hasIndex()")
    asked = [
        (name, make_id(term))
        for term, entry in ENTRIES.items()
        for name in [term, *names(entry, "ja"), *names(entry, "zh-Hans")]
    ]
    results = tab.evaluate(
        "names => names.map(name => Search._performSearch(...Search._parseQuery(name)))",
        [name for name, _ in asked],
    )
    for (name, slug), found in zip(asked, results, strict=True):
        best = [(page, anchor) for page, _, anchor, *_ in found[-5:]]  # Sphinx lists them last
        assert ("glossary", f"#{slug}") in best, name


@pytest.mark.parametrize(
    ("part", "slug"),
    [
        ("logit", "log-odds"),
        ("ヘッセ", "hessian"),
        ("海森", "hessian"),
        ("凸", "convex"),
        ("似然 估计", "maximum-likelihood"),
    ],
)
@pytest.mark.build
def test_search_finds_another_name_or_part_of_one(search_page, part, slug):
    tab, url = search_page
    tab.goto(f"{url}?q={part}")
    first = tab.locator("#search-results li a").first
    expect(first).to_have_attribute("href", f"glossary.html#{slug}", timeout=30_000)
