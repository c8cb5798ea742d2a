"""Runs inside Pyodide: packs the downloads as bytecode, without the parts that are never used."""

import gzip
import marshal
import re
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

OUT = Path("packed")
UNUSED = re.compile(
    r"(.*/)?(tests|benchmarks|include|_examples|_pyinstaller|__pyinstaller)/|.*(_tests?\.|conftest)"
    r"|sympy/(categories|crypto|diffgeom|holonomic|liealgebras|stats|vector|integrals/rubi)/"
    r"|sympy/(parsing/(autolev|c|fortran|latex)|physics/(?!units/|__init__)\w+)/"
    r"|numpy/(f2py|testing|_core/lib|random/lib)/|isympy|.*\.(dist-info|data)/"
    r"|(_pyrepl|dbm|pydoc_data|sqlite3|wsgiref|xmlrpc)/"
)
KEPT = (".py", ".so", ".lark")
Files = Iterator[tuple[str, bytes]]


def bytecode(name: str, source: bytes, checked: bool = False) -> bytes:
    """A `checked` file is passed over once its source changes. Others lose their docstrings."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if checked else 2)
    flags = (3 if checked else 1).to_bytes(4, "little")
    return MAGIC_NUMBER + flags + source_hash(source) + marshal.dumps(code)


def compiled(*archives: Path) -> Files:
    for path in archives:
        with ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith(KEPT) and not UNUSED.match(name):
                    content = archive.read(name)
                    yield (
                        (f"{name}c", bytecode(name, content))
                        if name.endswith(".py")
                        else (name, content)
                    )


def own() -> Files:
    for file in sorted(Path("lib").rglob("*.py")):
        name = file.relative_to("lib").as_posix()
        yield cache_from_source(name), bytecode(name, file.read_bytes(), checked=True)


def write(name: str, files: Files) -> None:
    with ZipFile(OUT / name, "w") as archive:
        for path, content in files:
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED, 9)


def licences(wheels: list[Path]) -> str:
    texts = []
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            found = (n for n in archive.namelist() if re.search("dist-info/.*(LICEN|COPYING)", n))
            texts += [f"===== {name} =====\n\n{archive.read(name).decode()}" for name in found]
    return "\n\n".join(texts)


if __name__ == "__main__":
    OUT.mkdir()
    wheels, numpy = sorted(Path().glob("*.whl")), next(Path().glob("numpy*.whl"))
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"):
        (OUT / f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes(), mtime=0))
    write("python_stdlib.zip", compiled(Path("python_stdlib.zip")))
    write("numpy.zip", compiled(numpy))
    write("packages.zip", compiled(*(wheel for wheel in wheels if wheel != numpy)))
    write("bytecode.zip", own())
    (OUT / "LICENCES.txt").write_text(licences(wheels), encoding="utf-8")
