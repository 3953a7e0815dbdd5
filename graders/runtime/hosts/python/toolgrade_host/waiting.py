"""Spares the grader a program's pauses, and notices top-level code that waits for ever."""

from __future__ import annotations

import _thread
import os
import sys
import time

from .hook_name import HOOK
from .patches import when_imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

WAITS_OF_A_STALL = 300
# A library's shorter pauses are polls for something real, such as a child process.
SHORTEST_BACK_OFF = 0.06
# For a back-off that is taken in many pauses, as a countdown is.
LONGEST_COUNTDOWN = 120
RETRY_LIBRARIES = ("tenacity", "backoff", "stamina", "retrying")


class Stalled(BaseException):
    """Not an Exception, so that it passes the student's handlers."""

    def __str__(self) -> str:
        return "this statement does not come to an end"


class Waiting:
    def __init__(self, load_seconds: float, call_seconds: float) -> None:
        self.load_seconds = load_seconds
        self.call_seconds = call_seconds
        self.real_time = False
        self.main_thread = _thread.get_ident()
        self.backed_off = 0.0
        self._attempts = 0
        self.begin(loading=False)
        self._real_sleep = time.sleep
        vars(time)["sleep"] = Function(self._sleep, time.sleep)
        for name in ("time", "monotonic", "perf_counter"):
            vars(time)[name] = Function(self._clock(vars(time)[name]), vars(time)[name])
        when_imported("asyncio", self._shorten_asyncio_sleep)

    def begin(self, loading: bool) -> None:
        self.loading, self.waits, self.skipped = loading, 0, 0.0
        self._allowance = self.load_seconds if loading else self.call_seconds
        self._may_back_off: set[int] = set()

    def note_attempt(self) -> None:
        """The program has asked a service or a tool that may have failed it, so its next pause is a back-off."""
        self._attempts += 1
        # Not on every thread: a watchdog's pause must last.
        self._may_back_off |= {self.main_thread, _thread.get_ident()}
        self.skipped, self._allowance = 0.0, max(self._allowance, LONGEST_COUNTDOWN)

    def count(self) -> None:
        if not self.loading or _thread.get_ident() != self.main_thread:
            return
        self.waits += 1
        if self.waits > 2 * WAITS_OF_A_STALL:
            os._exit(1)  # A bare `except` swallows Stalled. The grader will stop before this statement.
        if self.waits > WAITS_OF_A_STALL:
            raise Stalled

    def _skips(self, seconds: Any, caller: FrameType) -> bool:
        """A back-off is free. Other pauses are skipped too, but count against the limit of their statement or call."""
        if not isinstance(seconds, (int, float)) or not seconds > 0 or (self.real_time and not self.loading):
            return False
        thread, is_own = _thread.get_ident(), HOOK in caller.f_globals
        if thread in self._may_back_off and (is_own or seconds >= SHORTEST_BACK_OFF) and seconds < 1e9:
            self._may_back_off.discard(thread)
            self.count()
            self.backed_off += seconds
            return True
        if thread != self.main_thread or not is_own:
            return False
        self.count()
        self.skipped += seconds
        if self.loading and self.skipped > self._allowance:
            raise Stalled
        return self.loading or self.skipped < self._allowance

    def _sleep(self, seconds: float) -> None:
        caller = sys._getframe(2)
        if self._skips(seconds, caller):
            return
        if _thread.get_ident() == self.main_thread or HOOK not in caller.f_globals or not 0 < seconds < 1e6:
            return self._real_sleep(seconds)
        # On a lock, so that the thread can be woken when its load is over.
        waiter = _thread.allocate_lock()
        waiter.acquire()
        waiter.acquire(timeout=seconds)

    def _clock(self, real: Callable[[], float]) -> Callable[[], float]:
        """For code that retries until a deadline, a back-off has taken its time."""

        def read() -> float:
            if not self.backed_off:
                return real()
            names = sys._getframe(2).f_globals
            retries = HOOK in names or str(names.get("__name__")).partition(".")[0] in RETRY_LIBRARIES
            return real() + self.backed_off if retries else real()

        return read

    def _shorten_asyncio_sleep(self, asyncio: Any) -> None:
        real = asyncio.sleep

        async def pause(delay: float, result: object, is_skipped: bool) -> object:
            if not is_skipped:
                return await real(delay, result)
            # Scaled, not dropped, so that tasks still wake in the same order, and a watchdog not while others work.
            for _ in range(200):
                attempts = self._attempts
                await real(delay / 200)
                if attempts == self._attempts:
                    break
            return result

        asyncio.sleep = lambda delay, result=None: pause(delay, result, self._skips(delay, sys._getframe(1)))


class Function:
    """Stands in for a built-in function. A plain one would become a method where a class keeps it."""

    def __init__(self, call: Callable[..., Any], replaced: Callable[..., Any]) -> None:
        self._call = call
        self.__name__ = self.__qualname__ = replaced.__name__

    def __call__(self, *arguments: Any) -> Any:
        return self._call(*arguments)

    def __reduce__(self) -> str:
        return self.__name__

    __module__ = "time"
