"""The book's Sphinx extension, which _config.yml names."""

from .extension import setup
from .links import PDF, page_links
from .mathjax import MATHJAX_SCRIPT

__all__ = ["MATHJAX_SCRIPT", "PDF", "page_links", "setup"]
