import re

import pytest

from logitbook.publishing.browser import visit


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_prints_on_one_page_and_its_key_on_the_next(site, tab, paper):
    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper)))

    visit(tab, (site / "worksheet.html").as_uri())
    assert pages() == 2
    tab.locator(".lb-key").evaluate("key => key.remove()")
    assert pages() == 1
    assert "".join(tab.locator(".lb-room").all_text_contents()) == ""
