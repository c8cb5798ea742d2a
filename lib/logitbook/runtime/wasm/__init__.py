"""Python in WebAssembly, with this package in it. Nothing here knows of a page."""

from .archives import BOOT, MISSING, files, licences, stamp

__all__ = ["BOOT", "MISSING", "files", "licences", "stamp"]
