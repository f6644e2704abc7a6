"""Serves the page on loopback, and on the local network if that is asked for."""

from __future__ import annotations

import secrets
import socket
from contextlib import ExitStack, suppress
from ipaddress import ip_address

import uvicorn

from fewest import InputError
from fewest.web.app import create_app
from fewest.web.guard import LOOPBACK, Phone
from fewest.web.jobs import Jobs, OwnMaterial

SECONDS_TO_SHUT_DOWN = 2
ELSEWHERE = "198.51.100.1", 9  # reserved for examples, so the way there is the default route


def network_host() -> str:
    """Returns this machine's address on its local network."""
    # To connect a UDP socket sends nothing. It only makes the system choose an address.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ELSEWHERE)
        host = ip_address(probe.getsockname()[0])
        if host.is_global:
            raise InputError(
                f"This computer's address, {host}, is open to the whole internet. Join a private "
                "network, such as your phone's hotspot."
            )
        return str(host)
    raise InputError("This computer is not on a network. Join the one that your phone uses.")


class PageServer(uvicorn.Server):
    """It listens from the moment that it is made, so its addresses can be given out at once. With a
    `phone_host`, it listens there too."""

    def __init__(
        self, port: int, own: OwnMaterial | None = None, phone_host: str | None = None
    ) -> None:
        self.jobs, self._listeners = Jobs(own or OwnMaterial({}, {})), []
        with ExitStack() as stack:
            for host in filter(None, (LOOPBACK, phone_host)):
                listener = stack.enter_context(socket.create_server((host, port)))
                # Connections inherit this. Without it, an answer can wait 40 ms behind its headers.
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                self._listeners.append(listener)
                port = listener.getsockname()[1]
            self._open = stack.pop_all()
        phone = Phone(phone_host, secrets.token_urlsafe(16)) if phone_host else None
        self.address = f"http://{LOOPBACK}:{port}/"
        self.phone_address = f"http://{phone.host}:{port}/{phone.secret}/" if phone else None
        config = uvicorn.Config(
            create_app(self.jobs, phone),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=SECONDS_TO_SHUT_DOWN,
        )
        super().__init__(config)

    def serve_until_stopped(self) -> None:
        with self._open:
            self.run(self._listeners)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.jobs.stop_all()
        await super().shutdown(sockets)
