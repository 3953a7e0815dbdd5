"""Plays the application that owns the sales database."""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, suppress
from typing import Any

# Read before the program loads. The grader looks for the database there.
SCRATCH = os.environ["TMPDIR"]


def create(host: Any, folder: str, file: str, script: str, left_behind: list[str]) -> str:
    for name in set(left_behind) & set(os.listdir()):
        remove(name)
    os.mkdir(os.path.join(SCRATCH, folder))
    path = os.path.join(SCRATCH, folder, file)
    change(host, path, script, 0)
    return path


def change(host: Any, path: str, script: str, seconds: float) -> None:
    with closing(sqlite3.connect(path, timeout=seconds)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {script}")


def unlock(host: Any, path: str) -> None:
    remove(f"{path}.lock")


def absent(host: Any, paths: list[str]) -> list[str]:
    return [path for path in paths if not os.path.lexists(path)]


def remove(path: str) -> None:
    # Windows keeps a file that is still open.
    with suppress(OSError):
        (os.rmdir if os.path.isdir(path) else os.remove)(path)
