"""Serves the page on loopback."""

from __future__ import annotations

import socket

import uvicorn

from fewest.web.app import create_app
from fewest.web.jobs import Jobs

LOOPBACK = "127.0.0.1"
SECONDS_TO_SHUT_DOWN = 2


class PageServer(uvicorn.Server):
    """It listens from the moment that it is made, so its address can be given out at once."""

    def __init__(self, port: int) -> None:
        self.jobs = Jobs()
        self._listener = socket.create_server((LOOPBACK, port))
        # Connections inherit this. Without it, an answer can wait 40 ms behind its headers.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.address = f"http://{LOOPBACK}:{self._listener.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(self.jobs),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=SECONDS_TO_SHUT_DOWN,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self._listener:
            self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.jobs.stop_all()
        await super().shutdown(sockets)
