"""`logitbook read`: the site, built if need be and served on loopback."""

import argparse
import contextlib
import threading
import webbrowser

HELP = "build the book if needed, and open it"


def configure(command: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(options: argparse.Namespace) -> int:
    from logitbook.publishing import build, find_book, local_server

    book = find_book()
    out = book.workspace / "site"  # not "html", which a plain `jupyter-book build` may have filled
    build(book, out)
    with local_server(out) as running, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{running.server_port}/"
        print(f"The book is at {address} (Ctrl+C stops it)", flush=True)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        running.serve_forever()
    return 0
