"""A package whose names load on first use, so that its rules need only NumPy."""

from importlib import import_module
from typing import Any


def lazy(package: str, **names_in: str) -> tuple[Any, Any, list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`, from each module's names."""
    homes = {name: home for home, names in names_in.items() for name in names.split()}

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if not homes[name]:  # a subpackage
            return import_module(f"{package}.{name}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return load, lambda: sorted(homes), sorted(homes)
