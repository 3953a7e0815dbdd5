"""Spares the grader a program's pauses, and notices top-level code that waits for ever."""

from __future__ import annotations

import _thread
import os
import sys
import time

from .patches import when_imported
from .seams import HOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WAITS_OF_A_STALL = 300


class Stalled(BaseException):
    """Not an Exception, so that it passes the student's handlers."""

    def __str__(self) -> str:
        return "this statement does not come to an end"


class Waiting:
    def __init__(self, load_seconds: float, call_seconds: float) -> None:
        self.load_seconds = load_seconds
        self.call_seconds = call_seconds
        self.loading = False
        self.real_time = False
        self.waits = 0
        self.skipped = 0.0
        self.main_thread = _thread.get_ident()
        when_imported("asyncio", self._shorten_asyncio_sleep)
        sleep = time.sleep
        time.sleep = lambda seconds: None if self.skips(seconds) else sleep(seconds)

    def begin(self, loading: bool) -> None:
        self.loading, self.waits, self.skipped = loading, 0, 0.0

    def count(self) -> None:
        if not self.loading or _thread.get_ident() != self.main_thread:
            return
        self.waits += 1
        if self.waits > 2 * WAITS_OF_A_STALL:
            os._exit(1)  # A bare `except` swallows Stalled. The grader will stop before this statement.
        if self.waits > WAITS_OF_A_STALL:
            raise Stalled

    def skips(self, seconds: Any) -> bool:
        """Pauses are skipped, but they still count against the time limit of their statement or call."""
        if _thread.get_ident() != self.main_thread or not isinstance(seconds, (int, float)) or seconds <= 0:
            return False
        if self.real_time and not self.loading:
            return False
        # A library may be waiting for something real, such as a child process.
        if HOOK not in sys._getframe(2).f_globals:
            return False
        self.count()
        self.skipped += seconds
        if self.loading and self.skipped > self.load_seconds:
            raise Stalled
        return self.loading or self.skipped < self.call_seconds

    def _shorten_asyncio_sleep(self, asyncio: Any) -> None:
        sleep = asyncio.sleep
        # Scaled, not dropped, so that tasks still wake in the same order.
        asyncio.sleep = lambda delay, result=None: sleep(delay / 200 if self.skips(delay) else delay, result)
