"""Finds the contract's names among a program's top-level names."""

from __future__ import annotations

from datetime import datetime
from functools import cache

from .tools import function_behind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType


@cache
def folded(name: str) -> str:
    return name.replace("_", "").lower()


def is_usable(kind: str, value: object) -> bool:
    if kind == "instant":
        return isinstance(value, datetime)
    return callable(value) or (kind == "tool" and function_behind(value) is not None)


def find_binding(modules: list[ModuleType], name: str, kind: str) -> tuple[str, object] | None:
    """The best spelling of a name and its value. Of equals the first wins, and the entry is the first module."""
    wanted = folded(name)
    bindings = [each for module in modules for each in list(vars(module).items()) if folded(each[0]) == wanted]

    def rank(binding: tuple[str, object]) -> tuple[bool, ...]:
        spelling, value = binding
        return not is_usable(kind, value), spelling != name, spelling.startswith("_"), isinstance(value, type)

    return min(bindings, key=rank, default=None)
