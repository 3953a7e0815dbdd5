"""Refuses every connection and name look-up but those to the lesson's service, so that no run spends anyone's money."""

from __future__ import annotations

import errno
import sys

from .patches import when_imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LOOPBACK = "127.0.0.1"
REFUSAL = "while it is graded, a program can't reach {}"


class Network:
    def __init__(self, on_attempt: Callable[[], None], on_refusal: Callable[[str], None]) -> None:
        self._on_attempt = on_attempt
        self._on_refusal = on_refusal
        self._port: int | None = None

    def allow_only(self, port: int) -> None:
        if self._port is None:
            when_imported("socket", self._guard_sockets)
            when_imported("asyncio", self._guard_asyncio)
        self._port = port

    def check(self, address: tuple[str, int]) -> None:
        """Raises what a connection to it would."""
        self._checked_address((self._checked_name(*address), address[1]))

    def _refuse(self, host: object, port: object = None) -> str:
        address = (f"{host}:{port}" if port else str(host))[:300]
        self._on_attempt()
        self._on_refusal(address)
        return REFUSAL.format(address)

    def _checked_name(self, host: Any, port: object = None) -> Any:
        name = host.decode(errors="replace") if isinstance(host, bytes) else host
        if not name:
            return host
        if name.lower() in (LOOPBACK, "localhost"):
            return LOOPBACK
        socket = sys.modules["socket"]
        raise socket.gaierror(socket.EAI_NONAME, self._refuse(name, port))

    def _checked_address(self, address: Any) -> Any:
        host, port = address[:2] if isinstance(address, tuple) else (address, None)
        if port == self._port and str(host).lower() in (LOOPBACK, "localhost"):
            self._on_attempt()
            return LOOPBACK, port
        # Python's own plumbing: on Windows a pair of sockets is made by connecting one to the other.
        caller = sys._getframe(2)
        module = caller.f_globals.get("__name__", "")
        is_pair = module == "socket" and caller.f_code.co_name.endswith("socketpair")
        if is_pair or (module.startswith("multiprocessing.") and port is None):
            return address
        raise ConnectionRefusedError(errno.ECONNREFUSED, self._refuse(host, port))

    def _guard_sockets(self, socket: Any) -> None:
        def guard_method(name: str, fewest_with_address: int) -> None:
            method = getattr(socket.socket, name)

            def guarded(sock: Any, *arguments: Any) -> Any:
                try:
                    if len(arguments) >= fewest_with_address:
                        arguments = (*arguments[:-1], self._checked_address(arguments[-1]))
                except ConnectionRefusedError as error:
                    if name == "connect_ex":
                        return error.errno
                    raise
                return method(sock, *arguments)

            setattr(socket.socket, name, guarded)

        def guard_look_up(name: str) -> None:
            look_up = getattr(socket, name)
            setattr(socket, name, lambda host: look_up(self._checked_name(host)))

        for name, count in {"connect": 1, "connect_ex": 1, "sendto": 2, "sendmsg": 4}.items():
            if hasattr(socket.socket, name):
                guard_method(name, count)
        for name in ("gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
            guard_look_up(name)
        addresses, names = socket.getaddrinfo, socket.getnameinfo
        socket.getaddrinfo = lambda host, port, *more, **named: addresses(
            self._checked_name(host, port), port, *more, **named
        )
        socket.getnameinfo = lambda address, flags: names((self._checked_name(address[0]), address[1]), flags)

    def _guard_asyncio(self, asyncio: Any) -> None:
        # The look-up itself is made on another thread, where the student's line is not known.
        loops, look_up = asyncio.BaseEventLoop, asyncio.BaseEventLoop.getaddrinfo
        loops.getaddrinfo = lambda loop, host, port, **named: look_up(
            loop, self._checked_name(host, port), port, **named
        )
        # Windows' event loop goes past the methods of sockets.
        if proactor := getattr(asyncio, "IocpProactor", None):
            connect, send = proactor.connect, proactor.sendto
            proactor.connect = lambda own, sock, address: connect(own, sock, self._checked_address(address))
            proactor.sendto = lambda own, sock, data, flags=0, addr=None: send(
                own, sock, data, flags, addr and self._checked_address(addr)
            )
