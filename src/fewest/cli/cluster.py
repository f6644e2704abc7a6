"""--scheduler: the connection to Dask."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from fewest._system.errors import InputError, quoted

CONNECT_SECONDS, CLOSE_SECONDS = 10, 1


@contextmanager
def cluster_at(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return

    import logging

    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In Fewest\'s folder, run: pip install ".[cluster]"'
        ) from None
    # Dask logs a lost connection with tracebacks; the command says it in one line.
    logging.disable()
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception:  # A malformed address fails in many ways.
        raise InputError(
            f"No Dask scheduler answers at {quoted(address)}. Start one with 'dask scheduler'."
        ) from None
    try:
        yield client
    finally:
        with suppress(Exception):  # The scheduler may be gone.
            client.close(timeout=CLOSE_SECONDS)  # type: ignore[no-untyped-call]
