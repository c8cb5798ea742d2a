"""Removes the files that Sphinx, the theme and MathJax bring and that no page needs."""

import re
from pathlib import Path

# A debugger's maps, and the fallback for browsers older than WOFF2.
NEVER_FETCHED = {".map", ".ttf"}
# MathJax and the theme name all their fonts, but fetch these only for what selects them.
FONT_COMMANDS = {
    "fa-brands": r'class="[^"]*\bfa(b|-brands)\b',
    "MathJax_Calligraphic": r"\\(mathcal|cal|oldstyle)",
    "MathJax_Fraktur": r"\\(math)?frak",
    "MathJax_SansSerif": r"\\(math|text)?sf",
    "MathJax_Script": r"\\(math)?scr",
    "MathJax_Typewriter": r"\\((math|text)?tt|verb)",
}


def prune(site: Path) -> None:
    """Keep the licences, and each file that a page names, or a script or style that is kept."""
    text = "".join(page.read_text(encoding="utf-8") for page in site.glob("*.html"))
    unused = tuple(font for font, command in FONT_COMMANDS.items() if not re.search(command, text))
    static = site / "_static"
    left = {file for file in static.rglob("*") if file.is_file() and "LICEN" not in file.name}
    never = {file for file in left if file.suffix in NEVER_FETCHED or file.name.startswith(unused)}
    while named := {file for file in left - never if file.name in text}:
        left -= named
        text = "".join(f.read_text(encoding="utf-8") for f in named if f.suffix in (".css", ".js"))
    for file in left:
        file.unlink()
    for folder in sorted(static.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
