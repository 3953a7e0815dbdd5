"""Standard streams for the student: real text streams, over input that is empty and output that is bounded."""

from __future__ import annotations

import builtins
import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

KEPT_BYTES = 128 * 1024
REAL_OPEN = io.open


class Printed:
    """The beginning and the end of what was written."""

    def __init__(self) -> None:
        self.data = bytearray()

    def add(self, chunk: bytes) -> None:
        self.data += chunk
        if len(self.data) > 4 * KEPT_BYTES:
            self.data[KEPT_BYTES:-KEPT_BYTES] = b"\n"


class Output(io.RawIOBase):
    def __init__(self, descriptor: int, printed: Printed | None) -> None:
        self.descriptor = descriptor
        self.printed = printed

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def write(self, chunk: Any) -> int:
        if self.printed:
            self.printed.add(chunk)
        return len(chunk)


class EmptyInput(io.RawIOBase):
    def __init__(self, on_read: Callable[[], None]) -> None:
        self.on_read = on_read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        self.on_read()
        return 0


class Open:
    """`open`, except that a standard descriptor gives one more of these streams. Closing a real one would take it
    from every later load. Not a function, which would become a method where a class keeps it."""

    def __init__(self, printed: Printed, on_read: Callable[[], None], on_open: Callable[[Any, str], Any]) -> None:
        self.on_open = on_open
        self.printed = printed
        self.on_read = on_read
        self.is_served = False

    def __call__(self, file: Any, mode: str = "r", *options: Any, **named: Any) -> Any:
        if self.is_served and type(file) is int and 0 <= file <= 1:
            return REAL_OPEN(file, mode, *options[:4], **{**named, "closefd": False})
        if type(file) is not int or not 0 <= file <= 2:
            return self.on_open(REAL_OPEN(file, mode, *options, **named), mode)
        output = Output(file, self.printed if file == 1 else None)
        binary: Any = io.BufferedWriter(output) if file else io.BufferedReader(EmptyInput(self.on_read))
        return binary if "b" in mode else io.TextIOWrapper(binary, encoding="utf-8", errors="backslashreplace")


def install_streams(opener: Open) -> None:
    vars(builtins)["open"] = vars(io)["open"] = opener
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        stream = opener(descriptor)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def flush_output() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        try:
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            continue  # The student closed or replaced it.
