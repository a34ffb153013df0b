"""A poor connection to a server on this machine: a TCP proxy that refuses, drops and delays when it is told to."""

import socket
import threading
from contextlib import suppress

UP, DOWN = "up", "down"  # to the server, and from it


class Proxy:
    def __init__(self, port):
        self._port, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self._sockets, self._changed = [], threading.Condition()
        self._refusing, self._silent, self._cue = False, (), None
        self._held = {}  # for a socket, the bytes that were on their way to it
        self._seen = {UP: b"", DOWN: b""}
        threading.Thread(target=self._accept, daemon=True).start()

    def link(self, link):
        return link.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")

    def refuse(self):
        """Ends every connection, and each new one."""
        with self._changed:
            self._refusing = True
            self._held.clear()
            for each in self._sockets:
                _end(each)

    def silence(self, *ways, at=None):
        """Holds all that goes these ways, from now or from the request that has the bytes `at`."""
        with self._changed:
            self._silent, self._cue = ((), (at, ways)) if at else (ways, None)

    def mend(self):
        """A connection that has lost bytes stays silent."""
        with self._changed:
            self._refusing, self._silent, self._cue = False, (), None

    def deliver(self, text):
        """Hands over the held requests that have this text, although their senders have hung up. Gives the statuses."""
        with self._changed:
            requests = [data for data in self._held.values() if text in data]
        statuses = []
        for data in requests:
            with socket.create_connection(("127.0.0.1", self._port), 60) as late, late.makefile("rb") as answer:
                late.sendall(data)
                statuses.append(int(answer.readline().split()[1]))
        return statuses

    def count(self, way, text):
        return self._seen[way].count(text)

    def wait_for(self, way, text, times=1):
        with self._changed:
            assert self._changed.wait_for(lambda: self.count(way, text) >= times, 60)

    def close(self):
        _end(self._listener)
        self.refuse()
        for each in (self._listener, *self._sockets):
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.socket()
                with self._changed:
                    self._sockets += [near, far]
                    if self._refusing or far.connect_ex(("127.0.0.1", self._port)):
                        _end(near)
                        continue
                for ends in ((near, far, UP), (far, near, DOWN)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, to, way):
        with suppress(OSError):
            while data := source.recv(65536):
                with self._changed:
                    if self._cue and way == UP and self._cue[0] in data:
                        self._silent, self._cue = self._cue[1], None
                    if is_held := way in self._silent or to in self._held:
                        self._held[to] = self._held.get(to, b"") + data
                    self._seen[way] += data
                    self._changed.notify_all()
                if not is_held:
                    to.sendall(data)
        if way not in self._silent and to not in self._held:
            _end(to)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
