"""Describes an exception by the student's own file and line."""

from __future__ import annotations

import re

from .sources import EncodingError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .sources import Sources

KINDS = [
    (EncodingError, "encoding"),
    (IndentationError, "indentation"),
    (SyntaxError, "syntax"),
    (ImportError, "import"),
    (AssertionError, "assertion"),
    (EOFError, "input"),
]


def describe_error(error: BaseException, sources: Sources) -> dict[str, Any]:
    at = None
    entry = error.__traceback__
    while entry:
        at = sources.locate(entry.tb_frame.f_code.co_filename, entry.tb_lineno or 0) or at
        entry = entry.tb_next
    kind = next((kind for cls, kind in KINDS if isinstance(error, cls)), "other")
    message = message_of(error).replace(sources.root, "")
    culprit = missing_module(error)
    if culprit and (file := sources.in_other_case(culprit)):
        # No package is missing. Python minds letter case on Windows and macOS too (PEP 235).
        message, culprit = f"{message} ({culprit.rpartition('.')[2]} ≠ {file})", None
    if isinstance(error, SyntaxError):
        in_file = sources.locate(error.filename or "", error.lineno or 1)
        # Otherwise it came from eval or the like, and the program's own syntax is fine.
        kind, at = (kind, in_file) if in_file else ("other", at)
        message = str(error.msg)
        character = re.search(r"U\+([0-9A-F]{4,6})", message)
        culprit = chr(int(character[1], 16)) if character else None
    described = {
        "kind": kind,
        "name": type(error).__name__[:200],
        "message": message[:500],
        "at": at,
        "culprit": culprit,
    }
    return {key: value for key, value in described.items() if value is not None}


def missing_module(error: BaseException) -> str | None:
    """A library that lacks one of its own parts often says so in a new error, which has no name."""
    if not isinstance(error, ImportError):
        return None
    for each in (error, error.__cause__ or error.__context__):
        if isinstance(each, ModuleNotFoundError) and each.name:
            return str(each.name)[:200]
    return None


def message_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
