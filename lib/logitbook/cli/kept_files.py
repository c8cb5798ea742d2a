"""What a command says of the files that it left as the user had them."""

from collections.abc import Iterable
from pathlib import Path


def report_kept(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        print(f"Kept your {name} in {folder}. For a fresh copy, rename it and run this again.")
