"""Keeps out other sites, whose pages can send requests to loopback, and other machines."""

from __future__ import annotations

import json
import re
from secrets import compare_digest
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fewest.web.fields import Fields, Refusal

MAX_BODY = 16 * 2**10
MAX_PICTURE = 20 * 2**20
LOOPBACK = "127.0.0.1"
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Phone(NamedTuple):
    """How other machines reach the page: at this host, with the secret first in every path."""

    host: str
    secret: str


def admitted(scope: Scope, phone: Phone | None) -> Scope | None:
    """Returns the request, without any secret, if it may be served.

    A foreign Host is a name that was pointed at this machine; a foreign Origin is another page.
    The socket that took the request decides whether it is local, since a header can lie."""
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return None
    if scope["server"][0] == LOOPBACK:
        return scope if OWN_HOST.fullmatch(host) else None
    if phone is None or host.partition(":")[0] != phone.host:
        return None
    prefix, path = f"/{phone.secret}/", scope["path"]
    if not compare_digest(path[: len(prefix)].encode(errors="replace"), prefix.encode()):
        return None
    return {**scope, "path": path[len(prefix) - 1 :]}


def guarded(app: ASGIApp, phone: Phone | None) -> ASGIApp:
    """Returns the app for its own page alone, with the protective headers on every response."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if own := admitted(scope, phone):
            await app(own, receive, send_with_headers)
        else:
            refusal = PlainTextResponse("Fewest serves only its own page.", 403)
            await refusal(scope, receive, send_with_headers)

    return guard


async def body_of(request: Request, media_type: str, most: int) -> bytes:
    """The type must be one that no other site can send without asking for permission."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        raise Refusal(415, f"Send {media_type}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise Refusal(413, f"That is too large; the page takes up to {most:,} bytes.")
    except ClientDisconnect:
        raise Refusal(400, "The request was cut off.") from None
    return bytes(body)


async def fields_of(request: Request) -> Fields:
    try:
        values = json.loads(await body_of(request, "application/json", MAX_BODY))
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise Refusal(400, "Send a JSON object.")
    return Fields(values)


async def upload_of(request: Request) -> Fields:
    """An upload is held in memory, and only until it has been read."""
    return Fields({"upload": await body_of(request, "application/octet-stream", MAX_PICTURE)})
