"""The names that passed-over statements were to define or change, and who needs them."""

from __future__ import annotations

from types import CodeType, ModuleType

from ..names import folded
from ..plan import code_of, innermost
from ..standard import standard_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .cells import Statement


class Losses:
    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        # By name, the first error of the chain that cost it.
        self._causes: dict[str, dict[str, Any]] = {}
        self._before: dict[str, object] = {}

    def begin(self, statement: Statement) -> None:
        self._before = {name: self._namespace.get(name, self) for name in statement.binds}

    def succeeded(self, statement: Statement) -> None:
        for name in statement.binds - {"*"} if self._causes else ():
            if name in self._namespace:
                self._causes.pop(name, None)

    def failed(self, statement: Statement, error: BaseException, described: dict[str, Any]) -> None:
        cause = self._earlier_cause(statement, error) or described
        unchanged = {name for name, value in self._before.items() if self._namespace.get(name, self) is value}
        for name in unchanged | statement.changes:
            if not isinstance(self._namespace.get(name), ModuleType):
                self._causes[name] = cause

    def of_unbound(self, name: str) -> dict[str, Any] | None:
        return self._causes.get(name) or self._causes.get("*")

    def of_contract_name(self, name: str) -> dict[str, Any] | None:
        spelling = next((each for each in self._causes if folded(each) == folded(name)), name)
        return self.of_unbound(spelling)

    def of_stale_values(self, names: list[str]) -> list[dict[str, Any]]:
        """For the names that have an older or unfinished value, and that the code behind `names` can read."""
        if not self._causes.keys() & self._namespace.keys():
            return []
        for name in names:
            value = self._namespace.get(name)
            names += {read for code in self._codes_of(value) for read in globals_read_by(code)}.difference(names)
        return [self._causes[name] for name in names if name in self._causes and name in self._namespace]

    def _codes_of(self, value: Any) -> list[CodeType]:
        parts = vars(value) if isinstance(value, type) else value
        parts = parts.values() if isinstance(value, type) or type(value) is dict else [value]
        try:
            functions = [innermost(each) for each in parts if callable(each)]
            return [code_of(each) for each in functions if getattr(each, "__globals__", None) is self._namespace]
        except Exception:
            return []  # A library's object may object to being looked at.

    def _earlier_cause(self, statement: Statement, error: BaseException) -> dict[str, Any] | None:
        if isinstance(error, NameError):
            return self.of_unbound(error.name or "")
        if isinstance(error, KeyError) and error.args and type(error.args[0]) is str and error.args[0] in self._causes:
            return self._causes[error.args[0]]
        is_about_a_value = isinstance(statement.code, CodeType) and not isinstance(error, (ImportError, EOFError))
        read = globals_read_by(statement.code) if is_about_a_value and self._causes else ()
        return next((self._causes[name] for name in read if name in self._causes and name in self._namespace), None)


def globals_read_by(code: Any) -> Iterator[str]:
    for instruction in standard_module("dis").get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from globals_read_by(instruction.argval)
