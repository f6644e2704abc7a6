"""Modules that are too slow to import before they are needed."""

import sys


class LazyModule:
    """Imports a module when a name in it is first used, by code or by `typing.get_type_hints`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        __import__(self._name)
        return getattr(sys.modules[self._name], attribute)
