"""The boxes in which a page runs Python: the workbench, a loss, and the exercises."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

if TYPE_CHECKING:  # answers.py is imported in the page, which has no use for these.
    from .assets import box_assets
    from .markup import with_boxes
else:
    __getattr__ = on_first_use(__name__, box_assets=".assets", with_boxes=".markup")

__all__ = ["box_assets", "with_boxes"]
