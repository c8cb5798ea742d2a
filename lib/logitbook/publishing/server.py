"""Serves a built site to this machine alone."""

import os
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

SPARE_PORTS = 20


class Handler(SimpleHTTPRequestHandler):
    def send_head(self) -> Any:
        # Any website can point a name of its own at loopback, and then read a port that it knows.
        if urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")  # The address outlives each build.
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would scroll the book's address out of sight."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name == "posix"  # On Windows it would take a port that is in use.


def local_server(site: Path, port: int = 0) -> ThreadingHTTPServer:
    """A server on loopback, not yet serving: at `port`, or else the next that is free."""
    handler = partial(Handler, directory=str(site))
    for candidate in range(port, min(port + SPARE_PORTS, 2**16)):
        try:
            return Server(("127.0.0.1", candidate), handler)
        except OSError:
            continue
    raise ValueError(f"Port {port} and those after it cannot be had. Choose another with --port.")
