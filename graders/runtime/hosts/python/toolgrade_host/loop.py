"""The event loop of one load, which its top-level awaits and its calls share."""

from __future__ import annotations

import sys

from .patches import when_imported
from .standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECONDS_TO_CANCEL = 0.05


class Loop:
    def __init__(self) -> None:
        self._loop: Any = None
        self._is_shared = False

    def run(self, awaitable: Any) -> Any:
        return self._current().run_until_complete(awaitable)

    def share(self) -> None:
        """Makes it the loop of `asyncio.run` and `get_event_loop` too, as in a kernel with nest_asyncio."""
        if not self._is_shared:
            self._is_shared = True
            when_imported("asyncio", self._take_over)
        elif self._loop and self._loop.is_closed():
            self._current()

    def end(self) -> None:
        loop, self._loop = self._loop, None
        if loop and not loop.is_closed() and not loop.is_running():
            asyncio = standard_module("asyncio")
            if tasks := [task for task in asyncio.all_tasks(loop) if task.cancel()]:
                with standard_module("contextlib").suppress(BaseException):
                    loop.run_until_complete(asyncio.wait(tasks, timeout=SECONDS_TO_CANCEL))
            loop.close()
        if events := sys.modules.get("asyncio.events"):
            # After one `asyncio.run`, `get_event_loop` would fail in every later load.
            vars(events)["_event_loop_policy"] = None
            if self._is_shared and "asyncio" in sys.modules:
                self._take_over(sys.modules["asyncio"])

    def _current(self) -> Any:
        if self._loop is None or self._loop.is_closed():
            asyncio = standard_module("asyncio")
            # Importing asyncio may have made it.
            if self._loop is None or self._loop.is_closed():
                self._loop = asyncio.new_event_loop()
                if self._is_shared:
                    make_reentrant(self._loop, asyncio)
                    asyncio.set_event_loop(self._loop)
        return self._loop

    def _take_over(self, asyncio: Any) -> None:
        def run(main: Any, **options: Any) -> Any:
            threading = standard_module("threading")
            if threading.current_thread() is threading.main_thread():
                return self.run(main)
            return run_apart(main, asyncio)

        asyncio.run = run
        self._current()


def make_reentrant(loop: Any, asyncio: Any) -> None:
    run = loop.run_until_complete
    loop.run_until_complete = lambda work: run_apart(work, asyncio) if asyncio._get_running_loop() else run(work)


def run_apart(awaitable: Any, asyncio: Any) -> Any:
    """On a loop and a thread of its own, since this thread's loop may be running."""
    standard_module("concurrent.futures.thread")
    with sys.modules["concurrent.futures"].ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.runners.run, asyncio.wait_for(awaitable, None)).result()
