"""What the seams of one load call."""

from __future__ import annotations

import _thread
import sys
from datetime import datetime, timedelta, timezone

from .channel import from_json, to_json
from .errors import describe_error
from .stubs import choose_stub
from .values import copy_value
from .waiting import Stalled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .channel import Channel
    from .sources import Sources
    from .waiting import Waiting

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
MAX_ENTRIES = 200


class Hook:
    def __init__(
        self,
        request: dict[str, Any],
        channel: Channel,
        sources: Sources,
        waiting: Waiting,
        ready: Callable[[], bool],
        pin_instants: Callable[[], None],
    ) -> None:
        self.request = request
        self.channel = channel
        self.sources = sources
        self.waiting = waiting
        self.has_all_names = ready
        self.pin_instants = pin_instants
        self.loading = True
        self.stopped = False
        self.place: str | None = None
        self.retired = False
        self.entries = 0
        self.background_threads: set[int] = set()
        # By thread, since tools may run side by side.
        self._earlier_arguments: list[object] = []
        self.chosen_stubs: dict[int, dict[str, Any]] = {}
        self.assertion: dict[str, Any] | None = None

    def step(self, place: str) -> None:
        if not self.loading:
            return
        self.stopped = self.stopped or place in self.request["stopBefore"]
        if self.stopped:
            raise Stalled
        self.pin_instants()
        self.waiting.begin(loading=True)
        self.place = place
        # Work that hangs while it is hurried is done again, so until then only the last step is of use.
        if not self.request["hurried"]:
            self.channel.send({"type": "step", "place": place})

    def failed_assertion(self) -> None:
        """A self-test can't know that the grader moved the clock, so loading goes on past it."""
        error = sys.exc_info()[1]
        assert error is not None
        if self.request["script"] or not self.loading:
            raise error
        self.assertion = self.assertion or {
            "error": describe_error(error, self.sources),
            "early": not self.has_all_names(),
        }

    def instant(self, name: str, derived: bool, value: object) -> object:
        milliseconds = self.request["instants"].get(name)
        if milliseconds is None or not self.loading or not isinstance(value, datetime):
            return value
        instant = EPOCH + timedelta(milliseconds=milliseconds)
        # A later line may move the same instant into another zone.
        if derived and value == instant:
            return value
        return instant if type(value) is datetime else type(value).combine(instant.date(), instant.timetz())

    def enter(self, name: str, arguments: dict[str, object]) -> bool:
        """Whether the tool is to return its stub at once."""
        self.entries += 1
        if self.entries <= MAX_ENTRIES and not self.retired:
            tool = sys._getframe(2)  # Past the door.
            call = {"name": name, "arguments": copy_value(arguments), "at": self.sources.place_of(tool)}
            call["from"] = self.sources.place_of(tool.f_back) if self.request["trace"] else None
            background = self.loading or _thread.get_ident() in self.background_threads
            self.channel.send({"type": "entered", "call": call, "background": background})
        stub = choose_stub(self.request["stubs"].get(name, {}), arguments, self._earlier_arguments)
        self.chosen_stubs[_thread.get_ident()] = stub
        # A failure in a demo would keep a server from starting.
        if "throws" in stub and not (self.loading and "serve" in self.request):
            self.waiting.note_attempt()
            raise RuntimeError(stub["throws"])
        return "returns" in stub

    def stub(self) -> Any:
        return from_json(to_json(self.chosen_stubs[_thread.get_ident()]["returns"]))

    def wrap(self, name: str, tool: Any) -> Any:
        return tool if isinstance(tool, WatchedTool) or not callable(tool) else WatchedTool(self, name, tool)

    def make_marker(self, name: str) -> Any:
        def marker(*arguments: object, **keywords: object) -> None:
            self.channel.send({"type": "marked"})

        marker.__name__ = marker.__qualname__ = name
        # Code that is evaluated without built-ins can still reach a class, through object.__subclasses__().
        vars(marker)["reachable"] = type(name, (), {"__init__": marker})
        return marker


class WatchedTool:
    """Stands in for a tool whose body can't be watched alone."""

    def __init__(self, hook: Hook, name: str, tool: Any) -> None:
        self.__hook, self.__name, self.__wrapped__, self.__doc__ = hook, name, tool, tool.__doc__

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self.__wrapped__, attribute)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        if self.__hook.enter(self.__name, {**{str(i): each for i, each in enumerate(arguments)}, **keywords}):
            return self.__hook.stub()
        return self.__wrapped__(*arguments, **keywords)
