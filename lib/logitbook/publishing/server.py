"""Serves a built site to this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would scroll the book's address out of sight."""


def local_server(site: Path) -> ThreadingHTTPServer:
    """A server bound to a free port on loopback, not yet serving."""
    return ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(site)))
