"""FILE.py:NAME, a function of the user's own: a heuristic, or an algorithm to compare."""

from __future__ import annotations

import os
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from fewest._system.errors import InputError, LimitReached, listed, quoted
from fewest._system.files import named

# A drive's colon is the only other one that a path may have.
REFERENCE = r"((?:[A-Za-z]:[\\/])?[^:]+\.(?i:py))(?::(\w*))?"


class OwnFunction:
    """It travels to a worker as its file's name, and blames the user's line for an exception."""

    def __init__(self, path: str, name: str) -> None:
        self.path, self.__name__ = path, name
        self.function = function_in(path, name)

    def __call__(self, argument: object) -> Any:
        try:
            return self.function(argument)
        except Exception:
            with faults_explained(self.path):
                raise

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnFunction, (self.path, self.__name__)


def own_function(text: str) -> OwnFunction:
    found = re.fullmatch(REFERENCE, text.strip())
    if not found or not found[2]:
        raise InputError(f"Cannot read {quoted(text)}; name a function, as in mine.py:estimate.")
    return OwnFunction(found[1], found[2])


def algorithms_in(text: str) -> list[str | dict[str, Any]]:
    """Those of --algorithms. One may be FILE.py:NAME, or have that for its heuristic."""
    from fewest.lab.runs import method_in

    specs: list[str | dict[str, Any]] = []
    for spec in map(str.strip, text.split(",")):
        found = re.fullmatch(rf"(?:(\w\w+):)?({REFERENCE})(:.*)?", spec)
        if found is None:
            specs.append(spec)
        elif found[1] is None:
            specs.append({"solver": own_function(spec)})
        else:
            method = method_in(found[1] + (found[5] or ""))
            specs.append(method | {"heuristic": own_function(found[2])})
    return specs


def function_in(path: str, name: str) -> Callable[[Any], Any]:
    if not os.path.isfile(path):
        raise InputError(f"There is no file {named(path)}; give the path of your Python file.")
    names = names_in(path, os.path.abspath(path), os.path.getmtime(path))
    if not callable(names.get(name)):
        own = [key for key, value in names.items() if callable(value) and key[0] != "_"]
        choices = f"; it has {listed(own[:10], 'and')}" if own else "; define it there"
        raise InputError(f"{named(path)} has no function {quoted(name)}{choices}.")
    function: Callable[[Any], Any] = names[name]
    return function


@cache
def names_in(path: str, whole_path: str, version: float) -> dict[str, Any]:
    """As when Python runs a script, it may import the modules beside it."""
    sys.path.append(os.path.dirname(whole_path))
    with faults_explained(path):
        return runpy.run_path(path)


@contextmanager
def faults_explained(path: str) -> Iterator[None]:
    try:
        yield
    except (InputError, LimitReached, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        place = f"Line {line} of {named(path)}" if line else named(path)
        what = quoted(f"{type(error).__name__}: {error}")
        raise InputError(f"{place} raised {what}; mend it there.") from None
