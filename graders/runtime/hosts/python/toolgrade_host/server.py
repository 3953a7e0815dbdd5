"""Takes the grader's requests, one after another."""

from __future__ import annotations

import sys

from .channel import Channel
from .children import take_descendants_along
from .errors import describe_error
from .network import Network
from .program import Program
from .prying import hide_host_modules
from .served import lend_main_thread
from .trace import Trace
from .values import copy_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TALK = ":talk"


class Host:
    """Also what a lesson's driver gets as its first argument: see `find`, `ask`, `tell`, `settle` and `isolate`."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._driver: dict[str, Any] = {"__name__": "toolgrade_driver"}
        # Before the student's folder is importable.
        exec(compile(channel.start.get("driver", ""), "<driver>", "exec", dont_inherit=True), self._driver)
        self._program = Program(channel)
        self.find = self._program.find
        self._network = Network(self._program.waiting.note_attempt, self._note_refusal)

    def ask(self, service: str, payload: Any) -> Any:
        self._program.waiting.note_attempt()
        return self._channel.ask(service, payload)

    def tell(self, service: str, payload: Any) -> None:
        """As `ask`, where the answer is not needed. That is quicker, and works in every browser."""
        self._program.waiting.note_attempt()
        self._channel.tell(service, payload)

    def isolate(self, variables: dict[str, str], port: int) -> None:
        """Sets variables that the program can't override, and lets it connect only to this port of the loopback."""
        self._program.environment.pin(variables)
        self._network.allow_only(port)

    def _note_refusal(self, address: str) -> None:
        self._program.incidents.report_here({"kind": "refused-address", "address": address})

    def settle(self, value: Any) -> Any:
        """The value itself, or the result of an awaitable."""
        while type(value) is not dict and hasattr(type(value), "__await__"):
            value = self._program.loop.run(value)
        return value

    def _serve(self, request: dict[str, Any]) -> None:
        self._channel.hurry(request["hurried"])
        for each in request["requests"] if request["op"] == "series" else [request]:
            (self._load if each["op"] == "load" else self._call)(each)
        self._channel.hurry(False)

    def _load(self, request: dict[str, Any]) -> None:
        self._program.end()
        if "prepare" in self._driver:
            self._driver["prepare"](self, request.get("world"))
        self._channel.send(self._program.load(request))

    def _talk(self, text: str, *tools: str) -> dict[str, Any]:
        program, served = self._program, self._program.served
        assert served
        program.hook.entries = 0
        program.waiting.begin(loading=False)
        trace = served.trace = Trace(program.sources) if program.hook.request["trace"] else None
        if trace:
            with trace:
                value = served.talk(text)
        else:
            value = served.talk(text)
        if value:
            return {"type": "returned", "value": value, **(trace.facts() if trace else {})}
        error = served.ending and served.ending.get("error")
        return {"type": "threw", "error": error} if error else {"type": "exited"}

    def _call(self, request: dict[str, Any]) -> None:
        if request["name"] == TALK:
            self._channel.send(self._talk(*request["calls"][0]))
            return
        function = self._driver[request["name"]] if request["driver"] else self.find(request["name"])
        for arguments in request["calls"]:
            self._channel.send(self._answer(function, [self, *arguments] if request["driver"] else arguments))

    def _answer(self, function: Callable[..., object], arguments: list[Any]) -> dict[str, Any]:
        program = self._program
        program.hook.entries = 0
        program.incidents.begin()
        program.waiting.begin(loading=False)
        try:
            if not program.hook.request["trace"]:
                return {"type": "returned", "value": copy_value(self.settle(function(*arguments)))}
            trace = Trace(program.sources)
            with trace:
                value = self.settle(function(*arguments))
            return {"type": "returned", "value": copy_value(value), **trace.facts()}
        except SystemExit as error:
            return {"type": "exited", "at": describe_error(error, program.sources).get("at")}
        except BaseException as error:
            return {"type": "threw", "error": describe_error(error, program.sources)}


def serve() -> None:
    sys.dont_write_bytecode = True
    take_descendants_along()
    channel = Channel()
    host = Host(channel)
    hide_host_modules()
    channel.detach_standard_descriptors()
    channel.send({"type": "ready"})

    def serve_from(request: dict[str, Any]) -> None:
        while True:
            host._serve(request)
            request = channel.receive()

    while "serve" not in (request := channel.receive()):
        host._serve(request)
    lend_main_thread(lambda: serve_from(request))
