"""What `get_ipython()` gives. Magics that change state work. No shell command runs: it might install or download."""

from __future__ import annotations

import importlib
import os
import re
import sys

from ..standard import standard_module
from ..streams import REAL_OPEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..program import Program


class Output(list[str]):
    """The lines of a command that did not run."""

    s = n = spstr = nlstr = ""


class Shell:
    def __init__(self, program: Program, namespace: dict[str, Any]) -> None:
        self.user_ns = namespace
        self.config: dict[str, Any] = {}
        self._program = program
        # What each file that a cell wrote held before, if it existed.
        self.written: dict[str, bytes | None] = {}

    def getoutput(self, command: str) -> Output:
        return Output()

    system = getoutput

    def magic(self, line: str) -> Any:
        name, _, rest = line.lstrip("%").partition(" ")
        return self._run(name, rest)

    def run_line_magic(self, name: str, line: str = "") -> Any:
        return self._run(name, line)

    def run_cell_magic(self, name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            options = re.fullmatch(r"(-a +|--append +)?(.*)", self._expanded(line, sys._getframe(1).f_locals).strip())
            assert options
            self._write(os.path.abspath(unquoted(options[2])), cell, append=bool(options[1]))

    def take_back_files(self) -> None:
        for path, data in self.written.items():
            try:
                if data is None:
                    os.remove(path)
                else:
                    with REAL_OPEN(path, "wb") as file:
                        file.write(data)
            except OSError:
                continue  # The program has moved it.

    def _run(self, name: str, line: str) -> Any:
        names = sys._getframe(2).f_locals
        if name == "time":
            return eval(line, self.user_ns, names)
        if name == "pwd":
            return os.getcwd()
        if name in ("env", "set_env"):
            return set_variable(self._expanded(line, names).strip())
        if name == "cd":
            os.chdir(os.path.expanduser(unquoted(self._expanded(line, names).removeprefix("-q ")) or "~"))
            # A kernel imports from the current folder.
            sys.path.insert(0, os.getcwd())
        elif name == "run":
            self._run_file(self._expanded(line, names).removeprefix("-i "))
        elif name == "dotenv":
            __import__("dotenv").load_dotenv(".env")
        return None

    def _expanded(self, line: str, names: Any) -> str:
        def value(match: re.Match[str]) -> str:
            try:
                return str(eval(match[1] or match[2], self.user_ns, names))
            except Exception:
                return match[0]

        return re.sub(r"\$(\w+)|\{([^{}]+)\}", value, line)

    def _run_file(self, line: str) -> None:
        name = unquoted(re.findall(r"\"[^\"]*\"|'[^']*'|\S+", line)[0])
        path = os.path.abspath(name if os.path.splitext(name)[1] else f"{name}.py")
        if not path.endswith(".py"):
            raise ValueError(f"%run is graded only for a .py file, not for {name}")
        with standard_module("contextlib").suppress(SystemExit):
            self._program.run_file(path, self.user_ns)

    def _write(self, path: str, text: str, append: bool) -> None:
        sources = self._program.sources
        if sources.relative(path) is None:
            raise PermissionError(f"{path} is outside the folder that was handed in")
        if path not in self.written:
            self.written[path] = None
            if os.path.isfile(path):
                with REAL_OPEN(path, "rb") as file:
                    self.written[path] = file.read()
        # The `!mkdir` before it did not run.
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with REAL_OPEN(path, "ab" if append else "wb") as output:
            output.write(text.removesuffix("\n").encode() + b"\n")
        cell = sys._getframe(2)
        sources.note_written(path, None if append else (cell.f_code.co_filename, cell.f_lineno))
        importlib.invalidate_caches()


def set_variable(line: str) -> Any:
    name, *value = re.split(r"\s*=\s*" if "=" in line else r"\s+", line, maxsplit=1)
    if not value:
        return os.environ[name] if name else dict(os.environ)
    os.environ[name] = value[0]
    return None


def unquoted(text: str) -> str:
    return text.strip().strip("\"'")
