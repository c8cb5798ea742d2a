"""Collects the modules that one widget uses, and wraps them for a page with no kernel."""

import base64
import html
import json
import posixpath
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

STATIC = Path(__file__).parents[1] / "static"
FAMILY = "families/chosen.js"
RELATIVE_IMPORT = re.compile(r'\bfrom\s+"(\.{1,2}/[^"]+)"')  # as in loader.js
NEEDS = re.compile(r"^export const needs = (\[.*\]);$", flags=re.MULTILINE)


def read(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")


def with_needs(views: Iterable[str]) -> list[str]:
    """The views' names, each once, and each after the views that it `needs`."""
    known = sorted(file.stem for file in (STATIC / "views").glob("*.js"))
    names = []
    for name in views:
        if name not in known:
            raise ValueError(f"There is no view {name!r}. The views are {', '.join(known)}.")
        needs = NEEDS.search(read(f"views/{name}.js"))
        names += [*with_needs(json.loads(needs[1]) if needs else []), name]
    return list(dict.fromkeys(names))


def bundled(family_script: str, views: Iterable[str]) -> dict[str, Any]:
    """What loader.js needs. A module brings its imports, and the style sheet of its own name."""
    chosen = [f"views/{name}.js" for name in with_needs(views)]
    sources: dict[str, str] = {}

    def include(path: str) -> None:
        if path not in sources:
            sources[path] = family_script if path == FAMILY else read(path)
            for relative in RELATIVE_IMPORT.findall(sources[path]):
                include(posixpath.normpath(posixpath.join(posixpath.dirname(path), relative)))

    for path in ("figure.js", FAMILY, *chosen):
        include(path)
    sheets = ["palette.css", *(path.removesuffix(".js") + ".css" for path in sources)]
    css = "".join(read(sheet) for sheet in sheets if (STATIC / sheet).exists())
    return {"sources": sources, "css": css, "family": FAMILY, "views": chosen}


def link_key(state: Mapping[str, Any], views: Iterable[str]) -> str:
    """What a link calls a figure that its page has not named: a checksum of how it opens.

    Readers store links, so the text that is summed is a format. Its "views/….js" names no file.
    """
    problem = [state[name] for name in ("_points", "start", "line_search", "ridge", "options")]
    text = json.dumps([problem, [f"views/{name}.js" for name in with_needs(views)]])
    return f"{zlib.crc32(text.encode()):08x}"


def standalone(state: Mapping[str, Any], key: str, png: bytes, description: str) -> str:
    """HTML that shows the still, and swaps it for the live figure where scripts run."""
    text = json.dumps(state, allow_nan=False, separators=(",", ":"))
    payload = base64.b64encode(zlib.compress(text.encode())).decode()
    return (
        f'<div class="lb-host" data-key="{key}">'
        "<style>@media screen{.lb-host[data-mounting]>.lb-still{visibility:hidden}}</style>"
        f'<img class="lb-still" style="max-width:100%" alt="{html.escape(description)}" '
        f'src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        f'<script type="application/octet-stream">{payload}</script>'
        f"<script>{read('standalone.js')}</script>"
        "</div>"
    )
