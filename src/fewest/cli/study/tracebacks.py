"""Shows an exception in a user's own code as Python would, without Fewest's frames."""

import os
import sys
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException

OWN_MODULE = "fewest_user_"  # how the name of a user's module starts
PACKAGE = str(Path(__file__).parents[2])


def users_traceback(error: BaseException) -> str | None:
    """None if the user's code had no part in it."""
    report = TracebackException.from_exception(error)
    theirs = [number for number, frame in enumerate(report.stack) if is_users(frame)]
    is_in_source = isinstance(error, SyntaxError) and bool(error.filename)
    if not theirs and not is_in_source:
        return None
    frames = report.stack[theirs[0] :] if theirs else []
    report.stack = StackSummary.from_list([frame for frame in frames if not is_ours(frame)])
    return "".join(report.format()).rstrip()


def is_ours(frame: FrameSummary) -> bool:
    """A compiled module names its source from the root of the project."""
    is_compiled = frame.filename.endswith((".pyx", ".pxd", ".pxi")) and "fewest" in frame.filename
    return is_compiled or frame.filename.startswith(PACKAGE + os.sep)


def is_users(frame: FrameSummary) -> bool:
    """Whether it is in a file that the command has loaded."""
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith(OWN_MODULE)]
    return frame.filename in [module.__file__ for module in loaded]
