"""Follows one call through the student's code, to tell which line made its result."""

from __future__ import annotations

import ast
import sys

from .errors import describe_error
from .layout import Layout, field_in, functions_in
from .seams import site_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from .sources import Sources

    Place = tuple[str, int]

MOST_LINES = 20_000
MOST_FIELDS = 40
CO_NEWLOCALS = 2
SIGNALS = ("StopIteration", "StopAsyncIteration", "GeneratorExit", "CancelledError")


class Made:
    """A value, the line that made it, and for each of its fields the value and its line."""

    def __init__(self, value: object, at: Place) -> None:
        self.value = value
        self.at = at
        self.fields: dict[str, tuple[object, Place]] = {}


class Activation:
    """One run of one function."""

    def __init__(self, frame: FrameType, layout: Layout, caller: Activation | None) -> None:
        self.layout = layout
        self.caller = caller
        self.place: Place = (frame.f_code.co_filename, frame.f_lineno)
        self.statement: ast.stmt | None = None
        self.names: dict[str, Made] = {}
        # What the calls of the current statement have returned.
        self.received: list[Made] = []
        self.returning: tuple[ast.stmt, list[Made]] | None = None


class Trace:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._layouts: dict[CodeType, Layout | None] = {}
        self._active: dict[FrameType, Activation] = {}
        self._objects: dict[int, Made] = {}
        self._lines = 0
        self._result: Made | None = None
        self._caught: BaseException | None = None
        self._is_on = False

    def __enter__(self) -> None:
        self._switch(True)

    def __exit__(self, *ending: object) -> None:
        self._switch(False)

    def facts(self) -> dict[str, Any]:
        locate, result = self._sources.locate, self._result
        dead = [
            (code.co_filename, each.unreachable) for code, each in self._layouts.items() if each and each.unreachable
        ]
        fields = result.fields.items() if result else ()
        return {
            "at": result and locate(*result.at),
            "fieldsAt": {key: locate(*at) for key, (_, at) in fields if result and at != result.at},
            "caught": describe_error(self._caught, self._sources) if self._caught is not None else None,
            "unreachable": locate(*dead[0]) if dead else None,
        }

    def _switch(self, is_on: bool) -> None:
        self._is_on = is_on
        if threading := sys.modules.get("threading"):
            threading.settrace(self.enter if is_on else None)
        sys.settrace(self.enter if is_on else None)

    def enter(self, frame: FrameType, event: str, _: object) -> Any:
        layout = self._is_on and self._sources.owns(frame) and self._layout_of(frame.f_code)
        if not layout:
            return None
        if frame not in self._active:
            outer = frame.f_back
            while outer and outer not in self._active:
                outer = outer.f_back
            caller = self._active[outer] if outer else None
            run = self._active[frame] = Activation(frame, layout, caller)
            for name, value in frame.f_locals.items() if caller else ():
                assert caller
                run.names[name] = self._known(value, caller) or Made(value, caller.place)
        return self._follow

    def _layout_of(self, code: CodeType) -> Layout | None:
        """None for a class's body, a comprehension or a module, which make no result of their own."""
        if code not in self._layouts:
            trees = self._sources.trees.get(code.co_filename, ()) if code.co_flags & CO_NEWLOCALS else ()
            site = code.co_firstlineno, code.co_name
            function = next((each for tree in trees for each in functions_in(tree) if site_of(each) == site), None)
            self._layouts[code] = Layout(function) if function else None
        return self._layouts[code]

    def _follow(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self._is_on:
            return None
        run = self._active[frame]
        try:
            if event == "exception":
                self._caught = self._caught if argument[0].__name__ in SIGNALS else argument[1]
            elif event == "line":
                self._next_line(frame, run)
            elif event == "return":
                self._leave(frame, run, argument)
        except Exception:
            # Such as a RecursionError. It must not surface in the program.
            return None
        return self._follow

    def _next_line(self, frame: FrameType, run: Activation) -> None:
        statement = run.layout.statements.get(frame.f_lineno)
        if statement is run.statement and statement and statement.end_lineno != statement.lineno:
            return
        self._lines += 1
        if self._lines < MOST_LINES:
            self._take_stock(frame, run)
        run.statement, run.received = statement, []
        run.place = run.place[0], statement.lineno if statement else frame.f_lineno
        if isinstance(statement, ast.Return):
            run.returning = statement, run.received
        elif frame.f_lineno not in run.layout.cleans_up:
            run.returning = None

    def _take_stock(self, frame: FrameType, run: Activation) -> None:
        """Notes what the statement that has just run did to the function's names."""
        for name, value in list(frame.f_locals.items()):
            made = run.names.get(name)
            if made is None or made.value is not value:
                source = getattr(run.statement, "value", None)
                made = self._made_by(source, value, run)
            self._note_fields(made, run)
            run.names[name] = made

    def _leave(self, frame: FrameType, run: Activation, value: object) -> None:
        only_waits = hasattr(type(value), "_asyncio_future_blocking")
        if only_waits or frame.f_code.co_name in ("__init__", "__post_init__", "__del__"):
            return
        if run.returning:
            run.statement, run.received = run.returning
            run.place = run.place[0], run.statement.lineno
        is_lambda = frame.f_code.co_name == "<lambda>"
        if is_lambda and run.received and run.received[-1].value is value:
            made = run.received[-1]
        elif run.returning or is_lambda:
            made = self._made_by(getattr(run.statement, "value", None), value, run)
        else:
            made = Made(value, run.place)
        self._note_fields(made, run)
        if run.caller:
            run.caller.received = run.caller.received if len(run.caller.received) < 100 else []
            run.caller.received.append(made)
        else:
            self._result = made

    def _made_by(self, source: ast.expr | None, value: object, run: Activation) -> Made:
        """Constants are shared, so for them only the syntax can tell where one came from."""
        named = run.names.get(source.id) if isinstance(source, ast.Name) else None
        if named and named.value is value:
            return named
        if isinstance(source, (ast.Call, ast.Await)) and run.received and run.received[-1].value is value:
            return run.received[-1]
        made = None if isinstance(source, ast.Constant) else self._known(value, run)
        if made is None:
            made = Made(value, run.place)
            if not isinstance(value, (str, int, float, type(None))):
                self._objects[id(value)] = made
        return made

    def _known(self, value: object, run: Activation) -> Made | None:
        if value is None or isinstance(value, int):
            return None
        near = (each for each in (*run.received, *run.names.values()) if each.value is value)
        return self._objects.get(id(value)) or next(near, None)

    def _note_fields(self, made: Made, run: Activation) -> None:
        fields = made.value if isinstance(made.value, dict) else own_attributes(made.value)
        for key, value in list(fields.items()) if len(fields) <= MOST_FIELDS else ():
            if type(key) is str and len(key) < 200 and (key not in made.fields or made.fields[key][0] is not value):
                source = field_in(run.statement, key)
                origin = self._made_by(source, value, run).at
                made.fields[key] = value, (origin[0], source.lineno) if source and origin == run.place else origin


def own_attributes(value: object) -> dict[Any, Any]:
    """Without running any code of the student's."""
    try:
        return {} if callable(value) else dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return {}
