"""Standard error: notes, warnings, and progress on a terminal."""

from __future__ import annotations

import os
import sys
import time
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TextIO

from fewest._system.errors import FewestNote, FewestWarning, counted
from fewest._system.progress import Progress, summary
from fewest.search.result import Result

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

    from fewest._system.notes import Notes

SHOW_AFTER = 0.5  # seconds
REFRESH_EVERY = 0.1


def worded(message: str) -> str:
    if "`" not in message:
        return message

    from fewest.cli.wording import in_flags

    return in_flags(message)


def note(text: str) -> None:
    sys.stdout.flush()  # so that the two streams read in order
    write_error(text)


def write_error(text: str) -> None:
    """A standard error that is full or closed loses its notes, and changes no answer."""
    try:
        print(worded(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Python flushes once more as it exits, which must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(notes: Notes, place: str) -> None:
    for sentence in notes.sentences(place):
        note(sentence)


def show_warnings_plainly() -> None:
    """Fewest's own, each once. Those of other libraries are not for the user of a command."""
    shown = set()

    def show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            note(f"{'Note' if issubclass(category, FewestNote) else 'Warning'}: {message}")

    warnings.showwarning = show
    if not os.environ.get("FEWEST_DEBUG"):
        warnings.simplefilter("ignore")
    warnings.simplefilter("always", FewestWarning)


def print_json(fields: dict[str, Any]) -> None:
    """On one line. `states` may be an iterator, which is written a state at a time."""
    import json

    # Escapes are JSON's own, so the line stays valid whatever the output can encode.
    plain = (sys.stdout.encoding or "").lower().replace("-", "") != "utf8"
    if fields.get("reason"):
        fields = fields | {"reason": worded(fields["reason"])}
    dumps = json.JSONEncoder(ensure_ascii=plain).encode
    if not isinstance(states := fields.get("states"), Iterator):
        print(dumps(fields), flush=True)
        return
    head, tail = dumps(fields | {"states": []}).split('"states": [', 1)
    sys.stdout.write(f'{head}"states": [')
    for number, state in enumerate(states):
        sys.stdout.write(", " * bool(number) + dumps(state))
    print(tail, flush=True)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def verdict(result: Result[Any, Any], noun: str = "move") -> str:
    """'4 moves, the fewest possible'."""
    assert result.depth is not None
    if result.optimal:
        return f"{counted(result.depth, noun)}, the fewest possible"
    bound = f" (at least {result.lower_bound:.15g} are needed)" if result.lower_bound else ""
    return f"{counted(result.depth, noun)}, not proved to be the fewest{bound}"


def verdict_with_cost(result: Result[Any, Any]) -> str:
    """The same, where moves may have any costs."""
    if result.cost == result.depth:
        return verdict(result)
    bound = f" (it is at least {result.lower_bound:.15g})" if result.lower_bound else ""
    proof = "the least possible" if result.optimal else f"not proved to be the least{bound}"
    return f"{counted(result.depth or 0, 'move')} with a cost of {result.cost:.15g}, {proof}"


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:,.2f} s"


class Display:
    """A `progress` function. It prints notes anywhere, and a bar only on a terminal, once the
    work has lasted long enough to need one."""

    def __init__(self) -> None:
        self.next_refresh = time.monotonic() + SHOW_AFTER if sys.stderr.isatty() else float("inf")
        self.bar: Bar | None = None
        self.noted: set[str] = set()
        self.best: float | None = None
        self.prefix = ""

    def __enter__(self) -> Display:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def __call__(self, progress: Progress) -> None:
        sys.stdout.flush()  # Earlier answers must not wait for a long search.
        if progress.note is not None and progress.note not in self.noted:
            self.noted.add(progress.note)
            self.clear()
            note(progress.note)
        if progress.best not in (None, self.best) and progress.best != progress.lower_bound:
            self.best = progress.best
            self.clear()
            note(f"Best so far: {progress.best:.15g}, after {duration(progress.seconds)}.")
        self.show(summary(progress), progress.done, progress.total)

    def show(self, text: str, done: int | None = None, total: int | None = None) -> None:
        if time.monotonic() < self.next_refresh:
            return
        self.next_refresh = time.monotonic() + REFRESH_EVERY
        if self.bar is None:
            from rich import console, progress

            terminal = console.Console(stderr=True)
            self.bar = progress.Progress(
                progress.SpinnerColumn("line" if terminal.options.ascii_only else "dots"),
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(bar_width=20),
                console=terminal,
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self.bar.add_task("", total=None)
            self.bar.start()
        self.bar.tasks[0].total = total
        self.bar.update(
            self.bar.task_ids[0], description=self.prefix + text, completed=done or 0, refresh=True
        )

    def clear(self) -> None:
        """Takes the bar off the screen, before something else is printed."""
        if self.bar is not None:
            self.bar.stop()
            self.bar = None
