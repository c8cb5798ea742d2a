import re

from logitbook.publishing.browser import visit

TOO_WIDE = "all => all.filter(e => e.scrollWidth > e.clientWidth + 2).map(e => e.textContent)"


def test_the_sheet_prints_on_one_page_of_a4_with_no_formula_too_wide(site, tab):
    visit(tab, (site / "reference.html").as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(prefer_css_page_size=True))) == 1
    tab.emulate_media(media="print")
    tab.set_viewport_size({"width": 710, "height": 1039})  # A4 inside the sheet's margins
    assert tab.locator(".lb-entry").count() > 30
    assert tab.locator(".lb-entry").evaluate_all(TOO_WIDE) == []
