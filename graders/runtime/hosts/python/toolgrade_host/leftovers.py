"""Ends what a load left running or open, as the end of its process would."""

from __future__ import annotations

import os
import sys
import time
from _weakrefset import WeakSet

from .children import kill_tree, prepare_to_kill
from .hook_name import HOOK
from .patches import when_imported
from .standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

SECONDS_FOR_THREADS_TO_END = 0.2


class Leftovers:
    """Only what the student's code made is ended: a library is loaded once, and keeps its own for later loads."""

    def __init__(self) -> None:
        # Weakly, since a program may count on a file or a connection closing when it is dropped.
        self._pools: WeakSet[Any] = WeakSet()
        self._threads: WeakSet[Any] = WeakSet()
        self._open: WeakSet[Any] = WeakSet()
        self._cursors: WeakSet[Any] = WeakSet()
        self._children: list[Any] = []
        self._watch("threading", "Thread", "start", self._threads.add)
        self._watch("subprocess", "Popen", "_execute_child", self._note_child)
        self._watch("multiprocessing.process", "BaseProcess", "start", self._note_child)
        self._watch("multiprocessing.pool", "Pool", "__init__", self._pools.add)
        self._watch("concurrent.futures.thread", "ThreadPoolExecutor", "__init__", self._pools.add)
        self._watch("concurrent.futures.process", "ProcessPoolExecutor", "__init__", self._pools.add)
        self._watch("socket", "socket", "bind", self._open.add)
        self._watch("logging", "FileHandler", "__init__", self._open.add)
        when_imported("sqlite3", self._watch_databases)

    def note_file(self, file: Any) -> None:
        if is_for_student():
            self._open.add(file)

    def end(self) -> None:
        """Where a thread can't be ended the host exits, and the grader starts another."""
        if alarm := getattr(sys.modules.get("_signal"), "alarm", None):
            alarm(0)
        # The pools first, or they would replace their workers.
        for pool in drained(self._pools):
            attempt(shut_down, pool)
        threads = [each for each in drained(self._threads) if each.is_alive()]
        for thread in threads:
            attempt(interrupt, thread)
        for child in drained(self._children):
            attempt(kill_tree, child)
        deadline = time.monotonic() + SECONDS_FOR_THREADS_TO_END
        for thread in threads:
            attempt(thread.join, max(0.0, deadline - time.monotonic()))
            if thread.is_alive():
                os._exit(0)
        # A half-read query holds its lock even once its connection is closed.
        for each in drained(self._cursors) + drained(self._open):
            attempt(each.close)

    def _note_child(self, child: Any) -> None:
        self._children.append(child)
        prepare_to_kill(child)

    def _watch(self, module: str, owner: str, name: str, note: Callable[[Any], None]) -> None:
        def patch(loaded: Any) -> None:
            method = getattr(getattr(loaded, owner), name)

            def watched(made: Any, /, *arguments: Any, **options: Any) -> Any:
                result = method(made, *arguments, **options)
                if is_for_student():
                    note(made)
                return result

            vars(watched)["__wrapped__"] = method
            setattr(getattr(loaded, owner), name, watched)

        when_imported(module, patch)

    def _watch_databases(self, sqlite3: Any) -> None:
        connect, connections, cursors = sqlite3.connect, self._open, self._cursors

        class Connection(sqlite3.Connection):  # type: ignore[misc]
            """Unlike the plain one, it can be referred to weakly."""

            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(*arguments, **options)
                connections.add(self)

            def cursor(self, *arguments: Any, **options: Any) -> Any:
                cursors.add(cursor := super().cursor(*arguments, **options))
                return cursor

            def execute(self, /, *arguments: Any) -> Any:
                cursors.add(cursor := super().execute(*arguments))
                return cursor

        def watched(*arguments: Any, **options: Any) -> Any:
            if len(arguments) < 6 and is_for_student():
                options.setdefault("factory", Connection)
            return connect(*arguments, **options)

        sqlite3.connect = watched


def is_for_student() -> bool:
    """Whether the student's code is calling, directly or through the standard library alone."""
    frame: FrameType | None = sys._getframe(1)
    while frame and HOOK not in frame.f_globals:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package != __package__ and package not in sys.stdlib_module_names:
            return False
        frame = frame.f_back
    return frame is not None


def shut_down(pool: Any) -> None:
    if hasattr(pool, "terminate"):
        pool.terminate()
    else:
        pool.shutdown(wait=False, cancel_futures=True)


def interrupt(thread: Any) -> None:
    # It ends by itself, and tidies up after its pool's workers.
    if type(thread).__module__.startswith(("concurrent.", "multiprocessing.")):
        return
    ctypes = standard_module("ctypes")
    frame: FrameType | None = sys._current_frames().get(thread.ident)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))
    # It is raised only once the thread runs. Queues, events, timers and pauses all wait on a lock of this name.
    if frame and HOOK not in frame.f_globals and "waiter" in frame.f_code.co_varnames:
        frame.f_locals["waiter"].release()


def drained(things: Any) -> list[Any]:
    taken = list(things)
    things.clear()
    return taken


def attempt(action: Callable[..., object], *arguments: object) -> None:
    try:
        action(*arguments)
    except Exception:
        return  # It has ended by itself, or the program has left it half made.
