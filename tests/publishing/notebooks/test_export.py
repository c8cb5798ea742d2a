import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from logitbook.publishing.notebooks import export_notebooks
from logitbook.publishing.sources import BookError

CHAPTER = """# The model

## A first step

::::{admonition} Is $p_n * r_n$ *small*?
:class: predict
Guess.

:::{admonition} Answer
:class: dropdown
It is **not**.
:::
::::

```{code-cell}
:tags: [hide-input]
hidden = 1
```

```{code-cell}
shown = 2
```
"""


@pytest.fixture
def cells(scratch_book, tmp_path):
    def exported(index):
        export_notebooks(scratch_book({"index": index, "01-model": CHAPTER}), tmp_path / "out")
        notebooks = {file.stem: nbformat.read(file, 4) for file in tmp_path.glob("out/*.ipynb")}
        for notebook in notebooks.values():
            nbformat.validate(notebook)
        return {name: notebook.cells for name, notebook in notebooks.items()}

    return exported


def test_admonitions_render_in_plain_markdown(cells):
    source = cells("# Welcome")["01-model"][2].source
    assert ":::" not in source
    assert ":class:" not in source
    assert "Is $p_n * r_n$ <em>small</em>?" in source
    box = BeautifulSoup(MarkdownIt().render(source), "html.parser").blockquote
    assert box.i.text == "Predict."
    assert (box.details.summary.text, box.details.strong.text) == ("Answer", "not")


def test_code_that_the_site_folds_is_collapsed(cells):
    code = [cell for cell in cells("# Welcome")["01-model"] if cell.cell_type == "code"]
    assert [(cell.source, cell.metadata) for cell in code[1:]] == [
        ("hidden = 1", {"jupyter": {"source_hidden": True}}),
        ("shown = 2", {}),
    ]


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("[one](01-model.md)", "[one](01-model.ipynb)"),
        ("[](01-model.md)", "[The model](01-model.ipynb)"),
        ("[step](01-model.md#a-first-step)", "[step](01-model.ipynb#A-first-step)"),
        ("[away](https://example.org/a.md)", "[away](https://example.org/a.md)"),
    ],
)
def test_links_lead_to_notebooks(cells, link, expected):
    assert cells(f"# Welcome\n\n{link}")["index"][0].source.endswith(expected)


@pytest.mark.parametrize(
    "markup",
    [
        "See {eq}`loss`.",
        "```{note}\nText\n```",
        ":::{note}\nText\n:::",
        ":::{admonition} No class\nText\n:::",
        ":::{admonition} Title\n:class: note\n:name: label\nText\n:::",
        ":::{admonition} Title\n:class: note\nSee {ref}`inside`.\n:::",
        "(label)=\n## Heading",
        "$$\na\n$$ (label)",
        "[gone](gone.md)",
        "[gone](01-model.md#gone)",
    ],
)
def test_what_would_show_raw_is_refused(cells, tmp_path, markup):
    with pytest.raises(BookError, match=r"^book/index\.md: "):
        cells(f"# Welcome\n\n{markup}\n")
    assert not (tmp_path / "out").exists()
