"""Makes Pyodide behave as Python does on a computer, and reports where it can't."""

from __future__ import annotations

import asyncio
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from ..patches import when_imported

SLEEP = getattr(time.sleep, "__wrapped__", time.sleep)
PYODIDES_OWN = ("js", "pyodide", "pyodide_js")
PROCESSES = ("fork", "system", "popen", "posix_spawn", "posix_spawnp", "execv", "execve", "kill")


class Loop(asyncio.BaseEventLoop):
    """An ordinary loop, which has only timers to wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> None:
        SLEEP(1 if timeout is None else timeout)

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def become_plain_python() -> None:
    events: Any = asyncio.events
    events._set_running_loop(None)
    events._event_loop_policy = None
    sys.modules["asyncio.unix_events"]._DefaultEventLoopPolicy._loop_factory = Loop
    asyncio.run = asyncio.runners.run
    time.sleep = SLEEP
    # A program that imports one of these runs on no computer.
    for name in PYODIDES_OWN:
        sys.modules.pop(name, None)
    sys.meta_path[:] = [each for each in sys.meta_path if type(each).__name__ != "JsFinder"]


def report_lacks(lack: Callable[[str], None], end: Callable[[], None]) -> None:
    """Each of these would fail or do nothing here, and a program that catches the error would be judged on that."""

    def refuse(module: str, kind: str, *names: str) -> None:
        def patch(loaded: Any) -> None:
            for name in names:
                *owner, attribute = name.split(".")
                setattr(getattr(loaded, owner[0]) if owner else loaded, attribute, lambda *_, **__: lack(kind))

        when_imported(module, patch)

    refuse("_thread", "threads", "start_new_thread", "start_joinable_thread")
    refuse("threading", "threads", "Thread.start")
    refuse("os", "processes", *PROCESSES)
    refuse("subprocess", "processes", "Popen.__init__")
    refuse("multiprocessing.process", "processes", "BaseProcess.start")
    refuse("concurrent.futures.process", "processes", "ProcessPoolExecutor.__init__")
    refuse("signal", "signals", "alarm", "setitimer")
    for name, kind in {"add_signal_handler": "signals", "subprocess_exec": "processes"}.items():
        setattr(Loop, name, lambda *_, kind=kind, **__: lack(kind))
    real_exit = os._exit

    def exit_at_once(status: int) -> None:
        end()
        real_exit(status)

    vars(os)["_exit"] = exit_at_once
