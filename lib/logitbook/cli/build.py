"""`logitbook build`: the static site, and the PDF."""

import argparse
from pathlib import Path

from .kept_files import report_kept

HELP = "write the book as a static site"


def configure(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--out", type=Path, default="_build/html", metavar="DIR", help="default: %(default)s")
    add("--pdf", action="store_true", help="also write DIR/logitbook.pdf")


def run(options: argparse.Namespace) -> int:
    from logitbook.publishing import PDF, build, find_book

    report_kept(options.out, build(find_book(), options.out, pdf=options.pdf))
    print(f"The book is at {options.out.resolve() / 'index.html'}")
    if options.pdf:
        print(f"The PDF is at {options.out.resolve() / PDF}")
    return 0
