"""The host in a browser's worker, where requests come as calls. `bridge` is the worker's side: see python/main.ts."""

from __future__ import annotations

import asyncio
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..channel import Channel, from_json
from ..prying import hide_host_modules
from ..server import Host
from .sockets import Sockets
from .system import become_plain_python, report_lacks
from .zones import supply_zones

COMMON = (
    *("copy", "dataclasses", "decimal", "hashlib", "http.server", "logging", "pathlib", "random", "sqlite3"),
    *("tempfile", "urllib.request", "uuid", "zoneinfo", "_strptime", "encodings.idna", "concurrent.futures.thread"),
)
HELD_BACK = 16384
run_sync = import_module("pyodide.ffi").run_sync
PYODIDES_LOOP = asyncio.get_event_loop()


def import_common() -> None:
    """The standard library is source, and compiling it is slow. What is imported here goes into the snapshot."""
    for name in COMMON:
        import_module(name)


class Frames:
    """Sends only whole lines."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._held = bytearray()

    def write(self, line: bytes) -> None:
        self._held += line
        if len(self._held) > HELD_BACK:
            self.flush()

    def flush(self) -> None:
        if self._held:
            text, self._held = self._held.decode(), bytearray()
            self._send(text)


class WorkerChannel(Channel):
    def __init__(self, bridge: Any, start: dict[str, Any]) -> None:
        self._bridge = bridge
        self._begin(start, Frames(bridge.send))

    def receive(self) -> dict[str, Any]:
        if not self._bridge.can_wait:
            self._bridge.lack("waiting")
        # Pyodide waits through its own loop, in place of whichever the program runs.
        running = asyncio._get_running_loop()
        asyncio._set_running_loop(PYODIDES_LOOP)
        try:
            reply: dict[str, Any] = from_json(run_sync(self._bridge.reply()))
        finally:
            asyncio._set_running_loop(running)
        return reply


class WorkerHost(Host):
    def __init__(self, channel: WorkerChannel, lack: Callable[[str], None]) -> None:
        super().__init__(channel)
        self.serve = Sockets(self._network, lack).serve


def begin(bridge: Any, folder: str) -> Callable[[str], None]:
    """Gives what answers a request."""
    sys.dont_write_bytecode = True
    os.chdir(folder)
    become_plain_python()
    report_lacks(bridge.lack, bridge.end)
    supply_zones(bridge.zone)
    # The snapshot holds its state.
    if random := sys.modules.get("random"):
        random.seed()
    hosts: list[Host] = []

    def answer(line: str) -> None:
        request = from_json(line)
        if "serve" in request:
            bridge.lack("threads")
        if hosts:
            return hosts[0]._serve(request)
        channel = WorkerChannel(bridge, request)
        hosts.append(WorkerHost(channel, bridge.lack))
        hide_host_modules()
        channel.send({"type": "ready"})

    return answer
