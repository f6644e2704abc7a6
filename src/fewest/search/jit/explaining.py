"""Numba's pages of error, as one line that names the user's own."""

import linecache
import os
import re
from collections.abc import Collection
from dis import get_instructions
from types import FunctionType

from fewest._system.errors import InputError
from fewest.search.jit.lowering import ADVICE
from fewest.search.jit.program import parts_of

SETS_ATTRIBUTE = r"No definition for lowering Problem\d+\.(\w+) = "  # It gives no line for this.
READ_ONLY = "attributes are read-only"
# What numba says, and what to change. The first that is found applies.
REMEDIES = {
    rf"{ADVICE}(.*)": r"\1",
    r"YIELD_FROM|yield.from|\bSEND\b": "write `yield from` as a for loop",
    r"Untyped global name '(\w+)'": r"\1 is no number, tuple, numpy array or plain function",
    r"NameError: name '(\w+)'": r"\1 is not defined",
    r"Cannot resolve setattr|setitem\(readonly|Cannot modify readonly": READ_ONLY,
    SETS_ATTRIBUTE: READ_ONLY,
    r"Unknown attribute '(\w+)' of type Problem": r"the problem has no attribute \1",
    r"getitem\((Uni)?Tuple.*slice": "a slice of a tuple needs fixed ends; use fewest.replaced",
    r"getitem\(Tuple|getiter.*Tuple|getiter": "give a tuple's items one type and one length",
    r"Function\(<class 'tuple'>\)": "a tuple cannot be made from a list; use fewest.replaced",
    r"yield in a closure": "write a generator expression as a for loop",
    r"[Cc]annot unify|Can't unify|Cannot cast|cannot be unified": "keep each value to one type",
    r"Cannot infer the type|list\(undefined\)": "this list's type is unclear; yield the steps",
    r"Unknown attribute '(\w+)'": r"numba does not know .\1 here; write it as a loop",
    r"(?s).*No implementation of function Function\(<[\w -]*?'?([\w.]+)'?(?: at \w+)?>": (
        r"numba cannot use \1 on these values; keep to ints, floats, tuples and arrays"
    ),
}
OTHERWISE = "keep to loops, arithmetic, tuples and numpy arrays"


def explained(
    error: Exception, method: FunctionType, functions: Collection[FunctionType]
) -> InputError:
    said = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    found = (m.expand(text) for sign, text in REMEDIES.items() if (m := re.search(sign, said)))
    lines = {
        (os.path.basename(part.co_filename), line): (function.__name__, part.co_filename)
        for function in functions
        for part in parts_of(function.__code__)
        for _, _, line in part.co_lines()
    }
    name, path, line = method.__name__, method.__code__.co_filename, method.__code__.co_firstlineno
    # The innermost place comes first.
    for file, number in re.findall(r'File "(.*)", line (\d+)', said):
        if (place := (os.path.basename(file), int(number))) in lines:
            (name, path), line = lines[place], place[1]
            break
    if attribute := re.search(SETS_ATTRIBUTE, said):
        for function in functions:
            for step in get_instructions(function):
                if (step.opname, step.argval) == ("STORE_ATTR", attribute[1]) and step.positions:
                    name, path = function.__name__, function.__code__.co_filename
                    line = step.positions.lineno or line
    text = linecache.getline(path, line).strip()[:80]
    where = f"{os.path.basename(path)}, line {line}{f': {text}' if text else ''}"
    return InputError(f"jit cannot compile {name} ({where}): {next(found, OTHERWISE)}.")
