import pytest
from bs4 import BeautifulSoup

from logitbook.publishing.site import build
from logitbook.publishing.sources import BookError

pytestmark = pytest.mark.build

FIRST = r"""# One

$$
a = b \tag{1.1}
$$

Here (1.1), ahead (2.1).

Not citations: σ(2.5), (0.5), (1.0), `(3.1)` and $f = (3.1)$.

:::{admonition} Answer
:class: dropdown
By (2.2).
:::
"""
SECOND = r"""# Two

<div class="derivation" id="eq-2-1">(2.1) by (1.1) <span class="math">\(g (3.1)\)</span></div>

<div class="derivation">unnumbered, by (2.1)</div>

<div class="derivation">as in a notebook, <a id="derived" href="index.ipynb#eq-1-1">(1.1)</a></div>

$$
\begin{align} c &= d \tag{2.2} \\ e &= f \tag{2.3} \end{align}
$$
"""


@pytest.fixture(scope="module")
def pages(write_book, tmp_path_factory):
    root = tmp_path_factory.mktemp("equations")
    build(write_book(root, {"index": FIRST, "02-two": SECOND}), root / "out")
    texts = [(root / "out" / name).read_text("utf-8") for name in ("index.html", "02-two.html")]
    return [BeautifulSoup(text, "html.parser").article for text in texts]


def links(page):
    return [(link.text, link["href"]) for link in page.select("a.equation-link")]


def test_citations_and_nothing_else_become_links(pages):
    assert links(pages[0]) == [
        ("(1.1)", "#eq-1-1"),
        ("(2.1)", "02-two.html#eq-2-1"),
        ("(2.2)", "02-two.html#eq-2-2"),
    ]


def test_a_derivation_links_its_reasons_but_not_its_own_number(pages):
    assert links(pages[1]) == [("(1.1)", "index.html#eq-1-1"), ("(2.1)", "#eq-2-1")]


def test_a_derivation_that_links_to_a_notebook_leads_to_its_page(pages):
    assert pages[1].select_one("#derived")["href"] == "index.html#eq-1-1"


def test_each_number_has_one_anchor(pages):
    anchors = [[node["id"] for node in page.select("[id^='eq-']")] for page in pages]
    assert [sorted(ids) for ids in anchors] == [["eq-1-1"], ["eq-2-1", "eq-2-2", "eq-2-3"]]


def test_a_single_number_is_set_beside_the_tex(pages):
    equation = pages[0].select_one("#eq-1-1")
    assert equation.select_one(".equation-number").text == "(1.1)"
    assert "tag" not in equation.select_one(".math").text


def test_a_dropdown_folds_without_a_script(pages):
    details = pages[0].select_one(".admonition > details:not([open])")
    assert (details.summary.text, details.p.text) == ("Answer", "By (2.2).")


def test_dangling_and_repeated_numbers_fail_the_build(scratch_book, tmp_path):
    second = SECOND.replace("by (1.1)", "by (1.8)").replace("2.3", "1.1")
    book = scratch_book({"index": FIRST + "\nSee (1.9).\n", "02-two": second})
    with pytest.raises(BookError) as raised:
        build(book, tmp_path / "out")
    _, *warnings = str(raised.value).splitlines()
    assert len(warnings) == 3
    for page, words in [
        ("book/index.md", "(1.9) is cited"),
        ("book/02-two.md", "(1.8) is cited"),
        ("book/index.md", "(1.1) is used twice, first in 02-two"),
    ]:
        assert any(line.startswith(page) and words in line for line in warnings), warnings
