"""The pages as notebooks that need nothing but plain JupyterLab."""

from .export import export_notebooks, notebook_files

__all__ = ["export_notebooks", "notebook_files"]
