"""The boxes' scripts and styles, with Python itself as scripts that a page on disk may load."""

import base64
import hashlib
import json
from pathlib import Path

from logitbook.runtime import wasm

STATIC = Path(__file__).with_name("static")
PIECE = 1_500_000
"""Bytes to a script. The page reads each in one go, so a large one would make it stutter."""


def box_assets() -> dict[str, bytes]:
    """By their paths in _static/. A page names python.js, which alone names the pieces."""
    files, pieces = wasm.files(), {}
    for name, content in files.items():
        for start in range(0, len(content), PIECE):
            piece = base64.b64encode(content[start : start + PIECE]).decode()
            script = f'logitbookPython.receive("{name}", {start}, "{piece}");\n'.encode()
            pieces[f"python/{hashlib.sha256(script).hexdigest()[:16]}.js"] = script
    worker = "".join(f.read_text(encoding="utf-8") for f in (wasm.BOOT, STATIC / "worker.js"))
    stamp = hashlib.sha256("".join(pieces).encode()).hexdigest()[:16]
    runtime = json.dumps({"pieces": list(pieces), "worker": worker, "stamp": stamp})
    host = (STATIC / "python.js").read_text(encoding="utf-8")
    return {
        **pieces,
        **({"python/LICENCES.txt": wasm.licences()} if files else {}),
        "python.js": f"{{\nconst RUNTIME = {runtime};\n{host}}}\n".encode(),
        **{name: (STATIC / name).read_bytes() for name in ("boxes.js", "boxes.css")},
    }
