"""`logitbook read`: the site, built if need be and served on loopback."""

import argparse
import contextlib
import threading
import webbrowser

from .kept_files import report_kept

HELP = "build the book if needed, and open it"
PORT = 8642
"""A browser keeps answers for each address, and links hold it, so this never changes."""


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", type=_port, default=PORT, help="default: %(default)s")


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError("give a number from 1 to 65535")
    return int(text)


def run(options: argparse.Namespace) -> int:
    from logitbook.publishing import build, find_book, local_server

    book = find_book()
    out = book.workspace / "site"  # not "html", which a plain `jupyter-book build` may have filled
    report_kept(out, build(book, out))
    with local_server(out, options.port) as running, contextlib.suppress(KeyboardInterrupt):
        if running.server_port != options.port:
            print(
                f"Port {options.port} is taken, perhaps by this book. Answers that you gave there "
                "are safe, but show only at that address."
            )
        address = f"http://127.0.0.1:{running.server_port}/"
        print(f"The book is at {address} (Ctrl+C stops it)", flush=True)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        running.serve_forever()
    return 0
