"""FILE.py:NAME, the user's own code: a problem, a heuristic, or an algorithm to compare."""

from __future__ import annotations

import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from fewest._system.errors import InputError, LimitReached, listed, quoted
from fewest._system.files import named
from fewest.cli.study.tracebacks import OWN_MODULE
from fewest.search.problem import Problem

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
        raise InputError(f"Cannot read {quoted(text)}. Name a function, as in mine.py:estimate.")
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


def own_problem(text: str) -> Problem[Any, Any]:
    found = re.fullmatch(REFERENCE, text.strip())
    if not found:
        raise InputError(f"Cannot read {quoted(text)}. Name a Python file, as in puzzle.py:make.")
    path = found[1]
    names = names_in(path)
    name = found[2] or ("make" if "make" in names else only_problem(names, path))
    if name not in names:
        raise InputError(f"{named(path)} has no {quoted(name)}; {choices(names, path)}.")
    problem = names[name]
    if callable(problem) and not isinstance(problem, Problem):
        try:
            inspect.signature(problem).bind()
        except (TypeError, ValueError):
            raise InputError(
                f"{name} in {named(path)} needs arguments. Add a function make() that returns "
                "the problem."
            ) from None
        problem = problem()
    if not isinstance(problem, Problem):
        raise InputError(
            f"{name} in {named(path)} is {quoted(problem)}, which is not a fewest.Problem; "
            f"{choices(names, path)}."
        )
    return problem


def problems_in(names: dict[str, Any]) -> list[str]:
    """The file's instances of Problem. If it has none, then the subclasses that it defines."""
    instances = {id(value): name for name, value in names.items() if isinstance(value, Problem)}
    classes = {
        value: name
        for name, value in names.items()
        if isinstance(value, type)
        and issubclass(value, Problem)
        and value.__module__ == names["__name__"]
    }
    return [*instances.values()] or [*classes.values()]


def only_problem(names: dict[str, Any], path: str) -> str:
    if len(found := problems_in(names)) != 1:
        count = "several problems" if found else "no problem"
        raise InputError(f"{named(path)} has {count}; {choices(names, path)}.")
    return found[0]


def choices(names: dict[str, Any], path: str) -> str:
    if found := problems_in(names):
        return f"after the file's name, add {listed(f':{name}' for name in found[:10])}"
    return "define a subclass of fewest.Problem there, or a function make() that returns one"


def function_in(path: str, name: str) -> Callable[[Any], Any]:
    with faults_explained(path):
        names = names_in(path)
    if not callable(names.get(name)):
        own = [key for key, value in names.items() if callable(value) and key[0] != "_"]
        hint = f"; it has {listed(own[:10], 'and')}" if own else "; define it there"
        raise InputError(f"{named(path)} has no function {quoted(name)}{hint}.")
    function: Callable[[Any], Any] = names[name]
    return function


def names_in(path: str) -> dict[str, Any]:
    if not os.path.isfile(path):
        raise InputError(f"There is no file {named(path)}. Give the path of your Python file.")
    return vars(module_at(path, os.path.abspath(path), Path(path).read_bytes()))


@cache
def module_at(path: str, whole_path: str, source: bytes) -> ModuleType:
    """As when Python runs a script, it may import the modules beside it."""
    sys.path.append(os.path.dirname(whole_path))
    module = ModuleType(f"{OWN_MODULE}{len(sys.modules)}")
    module.__file__, sys.modules[module.__name__] = path, module
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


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
        raise InputError(f"{place} raised {what}. Fix that file.") from None
