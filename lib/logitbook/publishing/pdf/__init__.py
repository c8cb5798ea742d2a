"""Prints the built site as one PDF: `document` joins the pages, and `printing` drives Chromium."""

from .printing import require_printer, write_pdf

__all__ = ["require_printer", "write_pdf"]
