"""Reads and compiles the student's files, each once."""

from __future__ import annotations

import ast
import os
import sys

from .notebook.cells import compile_cells
from .seams import Seams
from .standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, TracebackType
    from typing import Any

    from .notebook.cells import Statement


class EncodingError(SyntaxError):
    pass


class Sources:
    def __init__(self, root: str, kinds: dict[str, str]) -> None:
        self.root = root + os.sep
        self.kinds = kinds
        self.plan: dict[str, Any] | None = None
        self.misencoded: set[str] = set()
        self.trees: dict[str, list[ast.AST]] = {}
        self._lines: dict[str, list[str]] = {}
        self._compiled: dict[str, tuple[CodeType, Seams]] = {}
        self._notebook: tuple[list[Statement], Seams] | None = None
        # For a file that a cell wrote: the notebook, and its line before the file's first.
        self._written: dict[str, tuple[str, int]] = {}

    def forget_compiled(self) -> None:
        self._compiled.clear()
        self._notebook = None

    def note_written(self, path: str, origin: tuple[str, int] | None) -> None:
        self._compiled.pop(path, None)
        self._written.pop(path, None)
        # In Jupyter's export the whole cell is one line.
        if origin and "".join(self._lines.get(origin[0], [])[origin[1] - 1 : origin[1]]).startswith("%%"):
            self._written[path] = origin

    def relative(self, path: str) -> str | None:
        """The name that a student's file goes by in reports. None for any other file."""
        return path[len(self.root) :].replace(os.sep, "/") if path.startswith(self.root) else None

    def in_other_case(self, module: str) -> str | None:
        """The student's file or folder that would be this module, but for letter case."""
        package, _, name = module.rpartition(".")
        folders = getattr(sys.modules.get(package), "__path__", ()) if package else sys.path
        own = [each for each in map(os.path.abspath, folders) if (each + os.sep).startswith(self.root)]
        files = [file for folder in own if os.path.isdir(folder) for file in sorted(os.listdir(folder))]
        return next((file for file in files if file.lower() in (name.lower(), f"{name.lower()}.py")), None)

    def locate(self, path: str, line: int) -> dict[str, Any] | None:
        if path in self._written:
            path, line = self._written[path][0], self._written[path][1] + line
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

    def outermost_line(self, entry: TracebackType | None, path: str) -> int | None:
        while entry and entry.tb_frame.f_code.co_filename != path:
            entry = entry.tb_next
        return entry.tb_lineno if entry else None

    def compile(self, path: str) -> tuple[CodeType, Seams]:
        if path not in self._compiled:
            text, seams = self._open(path)
            self._compiled[path] = compile(seams.apply(ast.parse(text, path)), path, "exec", dont_inherit=True), seams
        return self._compiled[path]

    def compile_notebook(self, path: str, first_lines: list[int] | None) -> tuple[list[Statement], Seams]:
        if self._notebook is None:
            _, seams = self._open(path)
            self._notebook = compile_cells(path, self._lines[path], first_lines, seams), seams
        return self._notebook

    def _open(self, path: str) -> tuple[str, Seams]:
        text = self.read(path)
        self._lines[path] = text.split("\n")
        seams = Seams(self.relative(path) or path, self.kinds, self.plan, "toolgrade" in text)
        self.trees[path] = seams.trees
        return text, seams

    def read(self, path: str) -> str:
        with open(path, "rb") as file:
            data = file.read()
        if path.lower().endswith(".ipynb.py"):
            # A cell's coding line means nothing, and a null byte costs only its cell.
            return data.decode(errors="replace")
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
