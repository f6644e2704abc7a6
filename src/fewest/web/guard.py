"""Keeps other sites out. Any page in the user's browser can send requests to loopback."""

from __future__ import annotations

import json
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fewest.web.fields import Fields, Refusal

MAX_BODY = 16 * 2**10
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


def is_own(headers: Headers) -> bool:
    """A foreign Host is a name that was pointed at loopback; a foreign Origin is another page."""
    host = headers.get("host", "")
    origin = f"http://{host}"
    return bool(OWN_HOST.fullmatch(host)) and headers.get("origin", origin) == origin


def guarded(app: ASGIApp) -> ASGIApp:
    """The app, for its own page alone, with the protective headers on every response."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if is_own(Headers(scope=scope)):
            await app(scope, receive, send_with_headers)
        else:
            refusal = PlainTextResponse("Fewest serves only its own page.", 403)
            await refusal(scope, receive, send_with_headers)

    return guard


async def fields_of(request: Request) -> Fields:
    """Only JSON will do: no other site can send that type without asking leave."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal(415, "Send application/json.")
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise Refusal(413, f"That is too long; the page takes up to {MAX_BODY:,} bytes.")
        values = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        values = None
    if not isinstance(values, dict):
        raise Refusal(400, "Send a JSON object.")
    return Fields(values)
