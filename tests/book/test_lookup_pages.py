"""The glossary, the index and the Welcome page, held to the chapters that they point into."""

import re
from urllib.parse import quote

import pytest
from docutils.nodes import make_id
from playwright.sync_api import expect

from logitbook.publishing.markdown import headings
from logitbook.publishing.notebooks.plain_markdown import PAGE_LINK
from logitbook.publishing.sources import find_book, read_page

BOOK = find_book()
TEXT = {page.stem: page.read_text("utf-8") for page in BOOK.pages}
HEADINGS = {page.stem: headings(page) for page in BOOK.pages}
ENTRIES = dict(re.findall(r"^### (.+)\n\n((?:(?!#).*\n)+)", TEXT["glossary"], re.M))
EQUATION = re.compile(r'(?:\\tag\{|board\.\w+\(\s*")(\d+\.\d+)')
# Bold, but only a column of one table.
NOT_TERMS = {"z", "p"}
ADDRESSES = "(links) => links.map((link) => link.getAttribute('href'))"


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


@pytest.fixture
def search(site, tab):
    def hits(query):
        tab.goto(f"{site.as_uri()}/search.html?q={quote(query)}")
        expect(tab.locator(".book-search [role=status]")).not_to_be_empty()
        return tab.locator(".book-search li > a").evaluate_all(ADDRESSES)

    yield hits
    assert tab.problems == []


def test_search_leads_from_every_name_in_every_language_to_its_entry(search, tab):
    search("logit")
    asked = [
        (name, make_id(term))
        for term, entry in ENTRIES.items()
        for name in [term, *names(entry, "ja"), *names(entry, "zh-Hans")]
    ]
    ask_each = f"""(queries) => {{
        window.setTimeout = (act) => act();  // The page waits for the typing to pause.
        history.replaceState = MathJax.typesetPromise = () => {{}};
        const field = document.querySelector(".book-search input");
        return queries.map((query) => {{
            field.value = query;
            field.dispatchEvent(new Event("input"));
            return ({ADDRESSES})([...document.querySelectorAll(".book-search li > a")]);
        }});
    }}"""
    results = tab.evaluate(ask_each, [name for name, _ in asked])
    for (name, slug), found in zip(asked, results, strict=True):
        assert f"glossary.html#{slug}" in found[:3], name


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("logit", "glossary.html#log-odds"),
        ("ヘッセ", "glossary.html#hessian"),
        ("ヘッシアン", "glossary.html#hessian"),
        ("海森", "glossary.html#hessian"),
        ("海塞矩阵", "glossary.html#hessian"),
        ("凸", "glossary.html#convex"),
        ("似然 估计", "glossary.html#maximum-likelihood"),
        ("hesian", "glossary.html#hessian"),
        ("hessain", "glossary.html#hessian"),
        ("ヘッセ行列とは", "glossary.html#hessian"),
        ("seperable", "glossary.html#complete-separation"),
        ("regularization", "glossary.html#ridge"),
        ("learning rate", "glossary.html#step-length"),
        ("eq. (3.11)", "03-hessian.html#eq-3-11"),
        ("3.11", "03-hessian.html#eq-3-11"),
        ("(3.11)", "03-hessian.html#eq-3-11"),
    ],
)
def test_search_finds_another_name_part_of_one_or_a_number(search, query, address):
    assert search(query)[0] == address


def test_each_hit_shows_the_word_and_opens_at_its_section(search, tab):
    found = search("separation")
    assert any(address.startswith("08-existence.html#") for address in found[:5])
    assert not any(address.startswith(("04-", "05-")) for address in found)
    assert all(address.partition("#")[2] for address in found)
    expect(tab.locator(".book-search li:has(mark)")).to_have_count(len(found))


def test_search_needs_no_storage_and_a_query_stays_text(search, tab):
    refuse = "{ get() { throw new DOMException('blocked', 'SecurityError') } }"
    for name in ("localStorage", "sessionStorage"):
        tab.add_init_script(f"Object.defineProperty(window, '{name}', {refuse})")
    assert any(address.startswith("02-") for address in search("gradient"))
    assert search("<img src=x onerror=alert(1)> qqqq") == []
