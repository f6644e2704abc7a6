"""Work for the page: each job on its own thread, within limits, and only a few at once."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from threading import Event, Thread
from typing import Any, NamedTuple, TypeAlias

from fewest import LimitReached, Problem, WordGraph
from fewest.tiles.patterns.cache import may_build_large
from fewest.web.fields import Fields, Refusal, blaming

MAX_JOBS = 4
MAX_SECONDS = 30
MAX_MEMORY = 512 * 2**20

Message: TypeAlias = dict[str, Any]
Work: TypeAlias = Callable[[Fields, "Job"], Message]


class OwnMaterial(NamedTuple):
    """What the command line has loaded, by the names that the page shows. A request can only choose
    among these."""

    graphs: dict[str, WordGraph]
    problems: dict[str, Problem[Any, Any]]


class Job:
    """Carries messages from the thread that searches to the loop that serves."""

    def __init__(self, own: OwnMaterial) -> None:
        self.own = own
        self.ticket = secrets.token_hex(8)
        self.cancel = Event()
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[Message | Exception | None] = asyncio.Queue()

    def limits(self, seconds: float) -> dict[str, Any]:
        """The options that every search for this job must take."""
        return {"max_seconds": seconds, "max_memory": MAX_MEMORY, "cancel": self.cancel}

    def report(self, message: Message) -> None:
        """Sends news ahead of the answer, with the ticket by which the page can stop the job."""
        self._post(message | {"ticket": self.ticket})

    def run(self, work: Work, fields: Fields, when_done: Callable[[], object]) -> None:
        may_build_large.set(False)
        outcome: Message | Exception
        try:
            with blaming(None):
                outcome = work(fields, self)
        except (LimitReached, MemoryError):
            outcome = Refusal(422, "That takes more time or memory than the page allows.")
        except Exception as error:
            outcome = error
        # First, so that whoever has the answer finds the place free.
        when_done()
        self._post(outcome)
        self._post(None)

    async def messages(self) -> AsyncIterator[Message]:
        """The reports, and then the answer. It raises what the work raised."""
        while (message := await self._outbox.get()) is not None:
            if isinstance(message, Exception):
                raise message
            yield message

    def _post(self, message: Message | Exception | None) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)


class Jobs:
    """The jobs whose threads are running, by ticket."""

    def __init__(self, own: OwnMaterial) -> None:
        self.own = own
        self.running: dict[str, Job] = {}

    def start(self, work: Work, fields: Fields) -> Job:
        if len(self.running) >= MAX_JOBS:
            raise Refusal(429, f"{MAX_JOBS} searches are running. Stop one, or wait for it.")
        job = Job(self.own)
        self.running[job.ticket] = job
        Thread(target=job.run, args=(work, fields, lambda: self.running.pop(job.ticket))).start()
        return job

    def stop(self, ticket: str) -> None:
        if job := self.running.get(ticket):
            job.cancel.set()

    def stop_all(self) -> None:
        for ticket in list(self.running):
            self.stop(ticket)
