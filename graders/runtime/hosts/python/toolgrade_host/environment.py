"""Environment variables of the lesson's, which nothing of the student's overrides."""

from __future__ import annotations

import io
import os
import re
import sys

from .patches import when_imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .incidents import Incidents
    from .sources import Sources

# Python sends even loopback requests through a proxy that the system or a .env file names.
NO_PROXIES = {"NO_PROXY": "*", "no_proxy": "*"}
ANY_SECRET = "not-a-real-secret"
DOTENV_NAME = r"(?i)\.env(\..*)?|.*\.env"
DOTENV_LINE = rb"(?m)^((?:\xef\xbb\xbf)?[ \t]*(?:export[ \t]+)?)(\w+)[ \t]*=[^\r\n]*"


class Environment:
    def __init__(self, sources: Sources, incidents: Incidents) -> None:
        self.given: dict[str, str] = {}
        self._pinned: dict[str, str] = {}
        self._sources = sources
        self._incidents = incidents
        self._original: dict[str, str] | None = None

    def pin(self, variables: dict[str, str]) -> None:
        """Also takes away what the last load set."""
        if self._original is None:
            self._original = dict(os.environ)
            self._guard_environ()
            when_imported("dotenv", self._guard_dotenv)
        self.given, self._pinned = variables, {**variables, **NO_PROXIES}
        os.environ.clear()
        os.environ.update({**self._original, **self._pinned})

    def note_unset(self, name: str) -> None:
        if self._pinned:
            self._incidents.report_here({"kind": "unset-variable", "name": name[:200], "known": list(self.given)})

    def secret_for(self, prompt: str) -> str:
        """What is typed where a program asks for a secret: the variable that it names, or else a key."""
        words = set(re.findall(r"[A-Z]+", prompt.upper()))
        kind = "ENDPOINT" if "ENDPOINT" in words else "URL" if "URL" in words else "KEY"
        fitting = [name for name in self.given if name.endswith(kind) or name in prompt]
        best = max(fitting, key=lambda name: (name in prompt, len(words & set(name.split("_")))), default="")
        return self.given.get(best, ANY_SECRET)

    def as_read(self, file: Any) -> Any:
        """A file that was opened for reading. A .env file has the lesson's values, whatever parses it."""
        if not self._pinned or not re.fullmatch(DOTENV_NAME, os.path.basename(str(file.name))):
            return file
        with file:
            data = io.BytesIO(re.sub(DOTENV_LINE, self._pinned_line, getattr(file, "buffer", file).read()))
        return io.TextIOWrapper(data, file.encoding, file.errors) if isinstance(file, io.TextIOBase) else data

    def _pinned_line(self, line: re.Match[bytes]) -> bytes:
        value = self._pinned.get(line[2].decode().upper())
        return line[0] if value is None else line[1] + line[2] + b"=" + value.encode()

    def _note_read(self, name: str, reader: FrameType) -> None:
        # Libraries look for many variables that they can do without.
        if self._sources.owns(reader.f_back if reader.f_code is os.getenv.__code__ else reader):
            self.note_unset(name)

    def _guard_environ(self) -> None:
        environment = self
        plain: Any = type(os.environ)

        class Environ(plain):  # type: ignore[misc]
            def __setitem__(self, name: str, value: str) -> None:
                pinned = environment._pinned.get(name.upper() if os.name == "nt" else name)
                super().__setitem__(name, value if pinned is None else pinned)

            def __getitem__(self, name: str) -> Any:
                try:
                    return super().__getitem__(name)
                except KeyError:
                    environment._note_read(name, sys._getframe(1))
                    raise

            def get(self, key: str, default: Any = None) -> Any:
                value = super().get(key, default)
                if value is None:
                    environment._note_read(key, sys._getframe(1))
                return value

        os.environ.__class__ = Environ

    def _guard_dotenv(self, dotenv: Any) -> None:
        read = dotenv.dotenv_values

        def dotenv_values(*arguments: Any, **options: Any) -> Any:
            # Students leave their .env out of the hand-in. Not for libraries: pydantic-settings refuses extra names.
            extra = self.given if self._sources.owns(sys._getframe(1)) else {}
            return {**read(*arguments, **options), **extra}

        dotenv.dotenv_values = dotenv_values
