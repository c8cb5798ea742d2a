"""The pages as notebooks that need nothing but plain JupyterLab."""

from .export import export_notebooks, notebook_texts

__all__ = ["export_notebooks", "notebook_texts"]
