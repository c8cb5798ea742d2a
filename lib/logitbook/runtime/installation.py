"""Where this copy of the package, and the book that came with it, lie."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED_BOOK = PACKAGE / "_book"
ROOT = PACKAGED_BOOK if PACKAGED_BOOK.is_dir() else PACKAGE.parents[1]
"""What holds book/: the copy inside an installed wheel, or else the checkout."""
