"""Exercises that answer back, and the tools to set and grade them."""

from typing import TYPE_CHECKING

from logitbook.runtime import on_first_use

if TYPE_CHECKING:
    from .marking import mark, mark_text as mark_text
    from .notebook import exercise_cells as exercise_cells
    from .page import (
        exercise_script as exercise_script,
        exercise_section as exercise_section,
        exercise_style as exercise_style,
    )
else:
    __getattr__ = on_first_use(
        __name__,
        mark=".marking",
        mark_text=".marking",
        exercise_cells=".notebook",
        exercise_script=".page",
        exercise_section=".page",
        exercise_style=".page",
    )

__all__ = ["mark"]
