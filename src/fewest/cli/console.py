"""Standard error: notes, warnings, and progress on a terminal."""

from __future__ import annotations

import os
import sys
import time
import warnings
from typing import TYPE_CHECKING, Any

from fewest._system.errors import counted
from fewest._system.progress import Progress
from fewest.search.result import Result

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

SHOW_AFTER = 0.5  # seconds
REFRESH_EVERY = 0.1


def worded(message: str) -> str:
    if "`" not in message:
        return message

    from fewest.cli.wording import in_flags

    return in_flags(message)


def note(text: str) -> None:
    sys.stdout.flush()  # so that the two streams read in order
    print(worded(text), file=sys.stderr)


def show_warnings_plainly() -> None:
    def show(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        note(f"{'Note' if category.__name__.endswith('Note') else 'Warning'}: {message}")

    warnings.showwarning = show
    warnings.simplefilter("always", UserWarning)


def print_json(fields: dict[str, Any]) -> None:
    import json

    if fields.get("reason"):
        fields = fields | {"reason": worded(fields["reason"])}
    # Escapes are JSON's own, so the line stays valid whatever the output can encode.
    plain = (sys.stdout.encoding or "").lower().replace("-", "") != "utf8"
    print(json.dumps(fields, ensure_ascii=plain), flush=True)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def verdict(result: Result[Any, Any], noun: str = "move") -> str:
    """'4 moves, the fewest possible'."""
    assert result.depth is not None
    if result.optimal:
        return f"{counted(result.depth, noun)}, the fewest possible"
    bound = f" (at least {result.lower_bound:.15g} are needed)" if result.lower_bound else ""
    return f"{counted(result.depth, noun)}, not proved to be the fewest{bound}"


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
        details = [progress.stage]
        if progress.lower_bound:
            details.append(f"at least {progress.lower_bound:g}")
        if progress.expanded is not None:
            details.append(f"{progress.expanded:,} expanded")
        if progress.stage == "diameter" and progress.total and progress.done is not None:
            details.append(f"{progress.total - progress.done:,} words left")
        self.show(", ".join(details), progress.done, progress.total)

    def show(self, text: str, done: int | None = None, total: int | None = None) -> None:
        if time.monotonic() < self.next_refresh:
            return
        self.next_refresh = time.monotonic() + REFRESH_EVERY
        if self.bar is None:
            from rich import console, progress

            self.bar = progress.Progress(
                progress.SpinnerColumn(),
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(bar_width=20),
                console=console.Console(stderr=True),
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
