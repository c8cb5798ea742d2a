"""Lets a package offer names whose modules are slow to import, at no cost until they are used."""

from collections.abc import Callable
from importlib import import_module


def on_first_use(package: str, **modules: str) -> Callable[[str], object]:
    """The package's `__getattr__`. Each keyword is a name, with the module that holds it."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(modules[name], package), name)

    return find
