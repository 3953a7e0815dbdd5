"""The line to the grader, kept apart from everything that a student's program can print to or read from."""

from __future__ import annotations

import _socket
import _thread
import json
import os

# Importing typing costs more than the rest of the host's start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The plain `encode` builds this anew for each value, which takes longer than most calls do.
ENCODE = vars(json.encoder)["c_make_encoder"](
    None, json.JSONEncoder().default, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)
from_json = json.JSONDecoder().decode

LONGEST_FRAME = 900_000


def to_json(value: Any) -> str:
    return "".join(ENCODE(value, 0))


def fitted(value: Any, room: int) -> Any:
    """A JSON value, cut to about this many bytes. The small parts of an object stay whole."""
    size = len(to_json(value))
    if size <= room:
        return value
    if isinstance(value, str):
        # Both ends, as a program prints its result last.
        half = len(value) * room // size // 2 - 1
        return fitted(value[:half] + value[-half:], room) if half > 0 else ""
    if isinstance(value, list):
        kept = []
        for each in value:
            if room < 100:
                break
            kept.append(fitted(each, room - 3))
            room -= len(to_json(kept[-1])) + 1
        return kept
    if not isinstance(value, dict):
        return value
    fields = {}
    for index, key in enumerate(sorted(value, key=lambda key: len(key) + len(to_json(value[key])))):
        room -= len(to_json(key)) + 2
        if room < 100:
            break
        fields[key] = fitted(value[key], max(100, room // (len(value) - index)))
        room -= len(to_json(fields[key]))
    return {key: fields[key] for key in value if key in fields}


class Channel:
    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._begin(self.receive(), os.fdopen(os.dup(1), "wb", buffering=16384))

    def _begin(self, start: dict[str, Any], frames: Any) -> None:
        self._frames = frames
        self._hurried = False
        self._asking = _thread.allocate_lock()
        self.start = start
        self._token = b"\n" + self.start["token"].encode()

    def detach_standard_descriptors(self) -> None:
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(null, descriptor)
        # Outside Windows the requests come through a socket. Nobody reads what a program writes into it, so such a
        # write must fail, or it would block.
        if os.name == "posix":
            requests = _socket.socket(fileno=self._requests.fileno())
            requests.shutdown(_socket.SHUT_WR)
            requests.detach()

    def receive(self) -> dict[str, Any]:
        line = self._requests.readline()
        if not line:
            os._exit(0)
        request: dict[str, Any] = from_json(line.decode())
        return request

    def send(self, frame: dict[str, Any]) -> None:
        line = to_json(frame)
        if len(line) > LONGEST_FRAME:
            line = to_json(fitted(frame, LONGEST_FRAME))
        self._frames.write(self._token + line.encode() + b"\n")
        if not self._hurried or "id" in frame:
            self._frames.flush()

    def hurry(self, hurried: bool) -> None:
        self._hurried = hurried
        self._frames.flush()

    def ask(self, service: str, payload: Any) -> Any:
        """Calls a service of the lesson's. Only while a load or a call is under way, from any thread."""
        with self._asking:
            self.send({"type": "ask", "id": 0, "service": service, "payload": payload})
            return self.receive()["value"]

    def tell(self, service: str, payload: Any) -> None:
        self.send({"type": "ask", "service": service, "payload": payload})
