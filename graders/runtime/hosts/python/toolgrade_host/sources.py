"""Reads and compiles the student's files, each once."""

from __future__ import annotations

import ast
import os

from .seams import Seams
from .standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any


class EncodingError(SyntaxError):
    pass


class Sources:
    def __init__(self, root: str, kinds: dict[str, str]) -> None:
        self.root = root + os.sep
        self.kinds = kinds
        self.plan: dict[str, Any] | None = None
        self.misencoded: set[str] = set()
        self._lines: dict[str, list[str]] = {}
        self._compiled: dict[str, tuple[CodeType, Seams]] = {}

    def forget_compiled(self) -> None:
        self._compiled.clear()

    def relative(self, path: str) -> str | None:
        """The name that a student's file goes by in reports. None for any other file."""
        return path[len(self.root) :].replace(os.sep, "/") if path.startswith(self.root) else None

    def locate(self, path: str, line: int) -> dict[str, Any] | None:
        file = self.relative(path)
        if file is None or line < 1:
            return None
        text = self._lines.get(path, [])[line - 1 : line]
        return {"file": file, "line": line, "code": "".join(text).strip()[:200]}

    def owns(self, frame: FrameType | None) -> bool:
        return frame is not None and frame.f_code.co_filename.startswith(self.root)

    def place_of(self, frame: FrameType | None) -> dict[str, Any] | None:
        """The student's line that is nearest to a frame on its stack."""
        while frame and not self.owns(frame):
            frame = frame.f_back
        return self.locate(frame.f_code.co_filename, frame.f_lineno or 0) if frame else None

    def compile(self, path: str) -> tuple[CodeType, Seams]:
        if path not in self._compiled:
            seams = Seams(self.relative(path) or path, self.kinds, self.plan)
            text = self._read(path)
            self._lines[path] = text.split("\n")
            self._compiled[path] = compile(seams.apply(ast.parse(text, path)), path, "exec", dont_inherit=True), seams
        return self._compiled[path]

    def _read(self, path: str) -> str:
        with open(path, "rb") as file:
            data = file.read()
        try:
            encoding = declared_encoding(data)
            text = data.decode(encoding)
        except (SyntaxError, UnicodeError) as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise EncodingError(str(error), (path, line, 0, "")) from None
        if "\0" in text:
            raise EncodingError("the file holds null bytes", (path, 1, 0, ""))
        if not encoding.startswith("utf") and not data.isascii() and "\ufffd" not in data.decode(errors="replace"):
            self.misencoded.add(self.relative(path) or path)
        return text.replace("\r\n", "\n").replace("\r", "\n")


def declared_encoding(data: bytes) -> str:
    lines = data.splitlines(keepends=True)[:2]
    if b"coding" not in b"".join(lines):
        return "utf-8-sig"
    encoding: str = standard_module("tokenize").detect_encoding(iter(lines).__next__)[0]
    return encoding
