"""The routes: a GET for each static file, and a POST for each kind of work.

A POST is answered with lines of JSON: any reports of progress, and then the answer.
"""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from fewest.search.options import ALGORITHMS
from fewest.web import blocks, ladders, tiles, watch
from fewest.web.fields import Fields, Refusal
from fewest.web.guard import Phone, fields_of, guarded, upload_of
from fewest.web.jobs import Job, Jobs, Work

STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows may call a script plain text.
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
WORK: dict[str, Work] = {
    "/ladders/shortest": ladders.shortest,
    "/ladders/all": ladders.all_shortest,
    "/ladders/puzzle": ladders.puzzle,
    "/ladders/play": ladders.play,
    "/ladders/check": ladders.check,
    "/tiles/read": tiles.read,
    "/tiles/shuffle": tiles.shuffle,
    "/tiles/solve": tiles.solution,
    "/blocks/read": blocks.read,
    "/blocks/solve": blocks.plan,
    "/watch": watch.steps,
}
SCREENSHOT = "/blocks/screenshot"


def create_app(jobs: Jobs, phone: Phone | None) -> ASGIApp:
    files = {
        f"/{path.relative_to(STATIC).as_posix()}": path
        for path in STATIC.rglob("*")
        if path.suffix in MEDIA_TYPES
    }
    files["/"] = files.pop("/index.html")
    routes = [
        *(Route(url, partial(send_file, path)) for url, path in files.items()),
        *(
            Route(url, partial(answer, jobs, work, fields_of), methods=["POST"])
            for url, work in WORK.items()
        ),
        Route(SCREENSHOT, partial(answer, jobs, blocks.screenshot, upload_of), methods=["POST"]),
        Route("/choices.js", partial(send_choices, jobs)),
        Route("/stop", partial(stop, jobs), methods=["POST"]),
    ]
    return guarded(Starlette(routes=routes, exception_handlers={Refusal: refuse}), phone)


async def send_file(path: Path, request: Request) -> Response:
    return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])


async def send_choices(jobs: Jobs, request: Request) -> Response:
    choices = {
        "algorithms": {name: listing.title for name, listing in ALGORITHMS.items()},
        "dictionaries": list(jobs.own.graphs),
        "problems": list(jobs.own.problems),
    }
    return Response(f"export default {line_of(choices)}", media_type=MEDIA_TYPES[".js"])


async def answer(
    jobs: Jobs, work: Work, read: Callable[[Request], Awaitable[Fields]], request: Request
) -> Response:
    """The status waits for the first message, since bad input shows only in the work."""
    job = jobs.start(work, await read(request))
    messages = job.messages()
    watcher = asyncio.create_task(cancel_when_gone(request, job))
    try:
        first = await anext(messages)
    finally:
        watcher.cancel()

    async def lines() -> AsyncIterator[str]:
        try:
            yield line_of(first)
            async for message in messages:
                yield line_of(message)
        except Refusal as refusal:
            yield line_of(refusal.body)

    return JobResponse(lines(), job)


class JobResponse(StreamingResponse):
    """However the response ends, its job ends too."""

    def __init__(self, lines: AsyncIterator[str], job: Job) -> None:
        super().__init__(lines, media_type="application/x-ndjson")
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._job.cancel.set()


async def cancel_when_gone(request: Request, job: Job) -> None:
    await request.receive()  # After the body, all that can come is a disconnection.
    job.cancel.set()


async def stop(jobs: Jobs, request: Request) -> Response:
    """The job then answers with the best that it has."""
    jobs.stop((await fields_of(request)).text("ticket", 100))
    return Response(status_code=204)


async def refuse(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    return Response(line_of(refusal.body), refusal.status, media_type="application/json")


def line_of(message: object) -> str:
    return json.dumps(message, separators=(",", ":"), allow_nan=False) + "\n"
