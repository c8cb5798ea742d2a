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

STATIC = Path(__file__).with_name("static")
FAMILY = "families/chosen.js"
RELATIVE_IMPORT = re.compile(r'\bfrom\s+"(\.{1,2}/[^"]+)"')  # as in loader.js
NEEDS = re.compile(r"^export const needs = (\[.*\]);$", flags=re.MULTILINE)


def read(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")


def view_modules(views: Iterable[str]) -> list[str]:
    """The views' paths, each once, and each after the views that it `needs`."""
    known = sorted(file.stem for file in (STATIC / "views").glob("*.js"))
    paths = []
    for name in views:
        if name not in known:
            raise ValueError(f"There is no view {name!r}. The views are {', '.join(known)}.")
        needs = NEEDS.search(read(f"views/{name}.js"))
        paths += [*view_modules(json.loads(needs[1]) if needs else []), f"views/{name}.js"]
    return list(dict.fromkeys(paths))


def bundle(family_script: str, views: Iterable[str]) -> dict[str, Any]:
    """What loader.js needs. A module brings its imports, and the style sheet of its own name."""
    chosen = view_modules(views)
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


def standalone(state: Mapping[str, Any], png: bytes, description: str) -> str:
    """HTML that shows the still, and swaps it for the live figure where scripts run."""
    text = json.dumps(state, allow_nan=False, separators=(",", ":"))
    payload = base64.b64encode(zlib.compress(text.encode())).decode()
    # A link names its figure by the problem that it opens on, so it outlives a rebuild.
    problem = [state[name] for name in ("_points", "start", "line_search", "ridge", "options")]
    key = zlib.crc32(json.dumps([problem, state["_bundle"]["views"]]).encode())
    return (
        f'<div class="lb-host" data-key="{key:08x}">'
        "<style>@media screen{.lb-host[data-mounting]>.lb-still{visibility:hidden}}</style>"
        f'<img class="lb-still" style="max-width:100%" alt="{html.escape(description)}" '
        f'src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        f'<script type="application/octet-stream">{payload}</script>'
        f"<script>{read('standalone.js')}</script>"
        "</div>"
    )
