"""Writes a folder whole or not at all, and never over anything."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def require_free(path: Path) -> None:
    if path.is_symlink() or (path.exists() and (not path.is_dir() or any(path.iterdir()))):
        raise ValueError(f"{path} already exists, and nothing is replaced. Choose another --out.")


@contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """A folder to fill, which then becomes `out`. That may exist only if it is empty."""
    require_free(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".logitbook-", dir=out.parent) as scratch:
        (folder := Path(scratch, "new")).mkdir()
        yield folder
        if not out.exists():
            folder.rename(out)  # If another run has just filled it, this fails.
            return
        # The empty folder stays, as it may be someone's working directory. Files go in last.
        if any(entry.name != Path(scratch).name for entry in out.iterdir()):
            raise ValueError(f"Something else has written into {out}. Choose another --out.")
        for entry in sorted(folder.iterdir(), key=lambda entry: (entry.is_file(), entry.name)):
            entry.rename(out / entry.name)
