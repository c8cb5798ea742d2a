"""Formulas for a notebook host that typesets no TeX in a cell's HTML, such as Colab or VS Code."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

# Hidden inline, since a host that strips the style sheet would show both forms.
OPENING = '<span class="lb-mathml" style="display:none">'


@lru_cache(maxsize=2000)
def mathml(tex: str) -> str:
    try:
        from latex2mathml.converter import convert_to_element  # The site's own Python has none.

        root = convert_to_element(tex)
    except Exception:  # Its errors share no base class. The TeX then stands alone.
        return ""
    for node in root.iter():  # It leaves its own entities in the text, and escapes nothing.
        node.text = node.text and html.unescape(node.text)
        node.attrib.pop("href", None)
    return f"{OPENING}{tostring(root, encoding='unicode')}</span>"


def without_mathml(text: str) -> str:
    return re.sub(f"{OPENING}.*?</span>", "", text, flags=re.DOTALL)
