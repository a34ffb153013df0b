"""Listens, and runs the application until it is told to stop."""

import errno
import logging
import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
import uvicorn

from affray.refusal import Refused
from affray.web.app import make_app
from affray.web.requests import Table


class Door:
    """A bound socket, and the names by which it can be reached."""

    def __init__(self, host: str, port: int) -> None:
        try:
            self.socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, ValueError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise Refused(f"port {port} is in use. Stop what is using it, or give another with --port.") from None
            raise Refused(f"this machine cannot listen at '{host}', port {port}. Check --host and --port.") from None
        # Accepted sockets inherit this. Without it, a short message can wait 40 ms behind the one before.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._host = host
        bound, self.port = self.socket.getsockname()[:2]
        self.shared = not ip_address(bound).is_loopback
        self._names = (_own_addresses() if ip_address(bound).is_unspecified else []) or [host or bound]
        self._names = [f"[{name}]" if ":" in name else name for name in self._names]

    def moved_to(self, port: int) -> "Door":
        """A door at that port in the place of this one, or this one if the port cannot be had."""
        try:
            door = Door(self._host, port)
        except Refused:
            return self
        self.socket.close()
        return door

    @property
    def addresses(self) -> list[str]:
        """The likeliest first."""
        return [f"http://{name}:{self.port}" for name in self._names]

    def serve(self, table: Table) -> None:
        machine = [socket.gethostname(), f"{socket.gethostname()}.local"] if self.shared else []
        app = make_app(table, [*self._names, *machine, "localhost", "127.0.0.1", "[::1]"])
        # The access log would hold the keys.
        config = uvicorn.Config(app, log_level="error", access_log=False, ws="none", timeout_graceful_shutdown=3)

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                table.room.close()
                table.table_file.note_stop()
                logging.getLogger("uvicorn.error").disabled = True  # a slow request that is now cut off is no fault
                await super().shutdown(sockets)

        with suppress(KeyboardInterrupt):
            Server(config).run([self.socket])


def _own_addresses() -> list[str]:
    """Home networks come before those of containers and tunnels."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
