"""A program that serves on standard input and output, which are then real pipes: SDKs duplicate their descriptors."""

from __future__ import annotations

import _thread
import io
import os
import sys
from functools import cache

from .standard import standard_module
from .streams import REAL_OPEN, flush_output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .sources import Sources
    from .trace import Trace

SECONDS_TO_END = 2
MOST_UNREAD = 400_000
MOST_PLACES = 20
END_OF_OUTPUT = b"\0\1\0\2\0"


@cache
def jobs() -> Any:
    return standard_module("_queue").SimpleQueue()


def lend_main_thread(host: Callable[[], None]) -> None:
    """A server never returns, and may set signal handlers. So it gets this thread for good, and the host another."""

    def run_host() -> None:
        try:
            host()
        finally:
            os._exit(1)

    waiting = jobs()
    _thread.start_new_thread(run_host, ())
    while True:
        waiting.get()()


class Output(io.TextIOWrapper):
    note: Callable[[str], None]

    def write(self, text: str) -> int:
        self.note(text)
        return super().write(text)


class Served:
    def __init__(self, sources: Sources) -> None:
        self.trace: Trace | None = None
        self.ending: dict[str, Any] | None = None
        self._sources = sources
        self._unread = bytearray()
        self._places: list[dict[str, Any]] = []
        self._news = type(jobs())()
        self._running = _thread.allocate_lock()
        (stdin, self._input), (output, self._stdout) = os.pipe(), os.pipe()
        os.dup2(stdin, 0)
        os.dup2(self._stdout, 1)
        os.close(stdin)
        stdout = Output(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", "backslashreplace")
        stdout.note = self._note_place
        vars(sys)["stdout"] = vars(sys)["__stdout__"] = stdout
        vars(sys)["stdin"] = vars(sys)["__stdin__"] = REAL_OPEN(0, encoding="utf-8", closefd=False)
        _thread.start_new_thread(self._collect, (output,))

    def start(self, top_level: Callable[[], dict[str, Any]], request: dict[str, Any]) -> dict[str, Any]:
        """How the top level ended, or that it has got as far as it ever will: it has answered the opening."""

        def job() -> None:
            sys.settrace(self._follow if request["trace"] else None)
            self.ending = top_level()
            sys.settrace(None)
            self._news.put(None)
            self._running.release()

        self._running.acquire()
        self._write(request["serve"]["opening"])
        jobs().put(job)
        self._wait_for(request["serve"]["answered"].encode())
        return self.ending or {"kind": "finished"}

    def talk(self, text: str) -> dict[str, Any] | None:
        """What the program has printed, once that is a line or more. None if it has ended without one."""
        self._write(text)
        self._wait_for(b"\n")
        # A `print` would reach the client only when its buffer is full, and break a message then.
        flush_output()
        os.write(self._stdout, END_OF_OUTPUT)
        while END_OF_OUTPUT not in self._unread:
            self._news.get()
        taken = bytes(self._unread)
        printed = taken.replace(END_OF_OUTPUT, b"")
        whole = printed.rfind(b"\n") + 1
        self._unread[: len(taken)] = printed[whole:]
        places, self._places = self._places, []
        return {"output": printed[:whole].decode(errors="replace"), "places": places} if whole else None

    def end(self) -> None:
        """As a client does. A server that stays ends the host, and the grader starts another."""
        os.close(self._input)
        if not self._running.acquire(timeout=SECONDS_TO_END):
            os._exit(0)
        flush_output()
        for descriptor in (0, 1):
            os.dup2(2, descriptor)
        os.close(self._stdout)

    def _write(self, text: str) -> None:
        data = text.encode()
        try:
            while data and not self.ending:
                data = data[os.write(self._input, data) :]
        except OSError:
            return  # The program has closed its input, so it won't answer.

    def _wait_for(self, mark: bytes) -> None:
        while mark not in self._unread and not self.ending:
            self._news.get()

    def _collect(self, output: int) -> None:
        while chunk := os.read(output, 65536):
            if len(self._unread) < MOST_UNREAD or END_OF_OUTPUT in chunk:
                self._unread += chunk
                self._news.put(None)
        os.close(output)

    def _note_place(self, text: str) -> None:
        writer = sys._getframe(2)
        if len(self._places) < MOST_PLACES and str(text).strip() and self._sources.owns(writer):
            self._places.append({"text": str(text).strip()[:200], "at": self._sources.place_of(writer)})

    def _follow(self, frame: FrameType, event: str, argument: object) -> Any:
        return self.trace.enter(frame, event, argument) if self.trace else None
