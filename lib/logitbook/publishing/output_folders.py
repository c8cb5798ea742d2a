"""Writes into a folder that may also hold the user's files.

A record in the folder lists what we wrote, so that nothing else is ever replaced or removed.
"""

import hashlib
import json
import shutil
from pathlib import Path

from .sources import BookError

SITE_RECORD = ".logitbook-site.json"
NOTEBOOK_RECORD = ".logitbook-notebooks.json"


def checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def read_record(record: Path) -> tuple[str, dict[str, str]]:
    """The stamp of the sources, and the checksum of each file that was written from them."""
    if not record.exists():
        return "", {}
    try:
        fields = json.loads(record.read_text(encoding="utf-8"))
        return fields["stamp"], dict(fields["files"])
    except (ValueError, KeyError, TypeError) as error:
        raise BookError(f"{record} is damaged: delete it, or choose another folder") from error


def write_record(record: Path, stamp: str, files: dict[str, str]) -> None:
    record.write_text(json.dumps({"stamp": stamp, "files": files}, indent=1), encoding="utf-8")


def checksums(folder: Path) -> dict[str, str]:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): checksum(file) for file in files}


def intact(file: Path, expected: str | None) -> bool:
    return file.is_file() and checksum(file) == expected


def installed_stamp(out: Path) -> str | None:
    """The stamp of the site in `out`, if the site is whole."""
    stamp, files = read_record(out / SITE_RECORD)
    return stamp if all(intact(out / name, value) for name, value in files.items()) else None


def replace_site(html: Path, out: Path, stamp: str) -> None:
    """Copy `html` into `out`, and remove what only an earlier build needed."""
    _, old = read_record(out / SITE_RECORD)
    new = checksums(html)
    for name in sorted(new.keys() - old.keys()):
        if (out / name).exists() and not intact(out / name, new[name]):
            raise BookError(
                f"the site would replace {out / name}, which logitbook did not write: "
                "move it, or choose another folder with --out"
            )
    write_record(out / SITE_RECORD, "", old | new)  # an interrupted copy is still ours
    shutil.copytree(html, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in old.keys() - new.keys():
        if intact(out / name, old[name]):
            (out / name).unlink()
    write_record(out / SITE_RECORD, stamp, new)


def add_notebooks(notebooks: dict[str, str], out: Path) -> list[str]:
    """Write each text under its name, except over the reader's edits. Returns the names kept."""
    out.mkdir(parents=True, exist_ok=True)
    _, written = read_record(out / NOTEBOOK_RECORD)
    kept = []
    for name, text in notebooks.items():
        file, content = out / name, text.encode()
        if file.exists() and file.read_bytes() != content and not intact(file, written.get(name)):
            kept.append(name)
        else:
            file.write_bytes(content)
            written[name] = checksum(file)
    write_record(out / NOTEBOOK_RECORD, "", written)
    return kept
