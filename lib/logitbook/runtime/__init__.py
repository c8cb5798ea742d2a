"""What the other packages need of the machine: time limits, kernels, files and lazy imports."""

from typing import TYPE_CHECKING

from .installation import PACKAGE, PACKAGED_BOOK, ROOT
from .lazy import on_first_use

if TYPE_CHECKING:
    from .files import new_folder, require_free
    from .kernels import KERNEL, ThisInterpreter
    from .time_limit import within
else:
    __getattr__ = on_first_use(
        __name__,
        new_folder=".files",
        require_free=".files",
        KERNEL=".kernels",
        ThisInterpreter=".kernels",
        within=".time_limit",
    )

__all__ = [
    "KERNEL",
    "PACKAGE",
    "PACKAGED_BOOK",
    "ROOT",
    "ThisInterpreter",
    "new_folder",
    "on_first_use",
    "require_free",
    "within",
]
