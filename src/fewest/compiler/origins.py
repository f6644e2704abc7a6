"""Tells the user's code, which is compiled, from libraries, which are called in Python."""

import sys
import sysconfig
from functools import cache
from typing import Any

# fmt: off
# A call to one of these has an effect, or may give another answer the next time.
IMPURE_MODULES = {
    "_io", "_random", "_thread", "asyncio", "gc", "inspect", "io", "logging",
    "multiprocessing", "nt", "numpy.random", "os", "pathlib", "pdb", "posix", "queue", "random",
    "rich", "secrets", "socket", "sqlite3", "subprocess", "sys", "threading", "time", "tqdm",
    "uuid", "warnings", "weakref",
}
IMPURE_BUILTINS = {
    "breakpoint", "delattr", "eval", "exec", "globals", "id", "input", "locals", "open", "print",
    "setattr", "vars",
}
# The result of a call to one of these depends only on its arguments, so it can be remembered.
PURE_MODULES = {
    "_bisect", "_collections", "_functools", "_hashlib", "_heapq", "_md5", "_operator", "_struct",
    "binascii", "builtins", "cmath", "collections", "enum", "fractions", "hashlib", "heapq",
    "itertools", "json", "math", "numpy", "operator", "re", "statistics", "string", "textwrap",
    "unicodedata", "zlib",
}
# fmt: on


def module_of(thing: Any) -> str:
    """Of a function or class; or else of the class of an object, or of a method's receiver."""
    owner = getattr(thing, "__objclass__", None) or getattr(thing, "__self__", None)
    if owner is not None and not isinstance(thing, type) and not isinstance(owner, type(sys)):
        return module_of(owner if isinstance(owner, type) else type(owner))
    return getattr(thing, "__module__", None) or type(thing).__module__


def is_impure(thing: Any) -> bool:
    module = module_of(thing)
    if module == "builtins":
        return getattr(thing, "__name__", "") in IMPURE_BUILTINS
    return module.partition(".")[0] in IMPURE_MODULES or module.startswith("numpy.random")


def is_pure(thing: Any) -> bool:
    return module_of(thing).partition(".")[0] in PURE_MODULES and not is_impure(thing)


@cache
def library_folders() -> tuple[str, ...]:
    return tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def is_library(module: str | None, own_package: str) -> bool:
    """Whether a module is Python's own or installed, and is not the problem's own package."""
    package = (module or "__main__").partition(".")[0]
    if package in (own_package, "__main__", "fewest") or module not in sys.modules:
        return False
    file = getattr(sys.modules[module], "__file__", None)
    if file is None:
        return package in sys.stdlib_module_names
    return bool(file.startswith(library_folders()) or "site-packages" in file)
