"""A browser has no sockets. A connection to the lesson's own service is played in memory."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

from ..network import Network
from ..patches import when_imported

PORT = 8000


class End:
    """One end of a connection that carries one request and its response."""

    def __init__(self, incoming: Callable[[bytes], bytes]) -> None:
        self.sent = bytearray()
        self._incoming = incoming

    def sendall(self, data: bytes) -> None:
        self.sent += data

    def makefile(self, *how: object) -> io.BytesIO:
        sent, self.sent = bytes(self.sent), bytearray()
        return io.BytesIO(self._incoming(sent))

    def close(self, *how: object) -> None:
        pass

    setsockopt = settimeout = close


class Sockets:
    def __init__(self, network: Network, lack: Callable[[str], None]) -> None:
        self._network = network
        self._lack = lack
        self._handler: Any = None
        when_imported("socket", self._replace)

    def serve(self, handler: Any) -> int:
        """Has a request handler of socketserver answer every connection to the port that this returns."""
        self._handler = handler
        return PORT

    def _replace(self, socket: Any) -> None:
        socket.socket.__init__ = socket.getaddrinfo = socket.gethostbyname = lambda *_, **__: self._lack("sockets")
        socket.create_connection = self._connect

    def _connect(self, address: tuple[str, int], *how: object, **named: object) -> End:
        if self._handler is None:
            self._lack("sockets")
        self._network.check(address)
        return End(self._respond)

    def _respond(self, request: bytes) -> bytes:
        end = End(lambda _: request)
        self._handler(end, ("127.0.0.1", 0), None)
        return bytes(end.sent)
