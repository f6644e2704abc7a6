"""Python's built-in types and common libraries, in Python that is compiled with the user's code.

Each type has one file. To add a method, write it there as a plain function under `@method`. It may
return NotImplemented, before it has had any effect, for arguments that it leaves to Python.
primitives.py has the building blocks. arrays.py and explorations.py are imported only when
numpy is, which a look-up in an Exploration needs.
"""

import sys
from importlib import import_module

from fewest.compiler.library import (
    algorithms,
    builtins,
    combinatorics,
    dicts,
    functions,
    iteration,
    numbers,
    records,
    sequences,
    sets,
    text,
)
from fewest.compiler.operations import iterators, variables

__all__ = [
    "algorithms",
    "builtins",
    "combinatorics",
    "dicts",
    "functions",
    "iteration",
    "iterators",
    "numbers",
    "records",
    "sequences",
    "sets",
    "text",
    "variables",
]


def load_for_imported_modules() -> None:
    """numpy is slow to import, so a problem that does not use it must not wait for it."""
    if "numpy" in sys.modules:
        import_module("fewest.compiler.library.arrays")
        import_module("fewest.compiler.library.explorations")
