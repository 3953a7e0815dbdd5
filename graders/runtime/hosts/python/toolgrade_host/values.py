"""Copies a student's value into JSON at once, since programs reuse their result objects."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from enum import Enum
from types import MemberDescriptorType

from .hook_name import HOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_TEXT = 200_000
MAX_DEPTH = 24
MAX_SIZE = 2_000_000
SIZE_OF_AN_ITEM = 20


def copy_value(value: object) -> Any:
    # Nearly every result is a small, flat dict.
    if type(value) is dict and len(value) < 10:
        for key, each in value.items():
            if type(key) is not str or not (type(each) is bool or (type(each) is str and len(each) < MAX_TEXT)):
                break
        else:
            return value.copy()
    return Copier().copy(value, ())


class Copier:
    def __init__(self) -> None:
        self.size = 0

    def copy(self, value: object, parents: tuple[int, ...]) -> Any:
        if value is None or value is True or value is False:
            return value
        if isinstance(value, str):
            self.size += min(len(value), MAX_TEXT)
            return str.__getitem__(value, slice(MAX_TEXT))
        if isinstance(value, (int, float)) and abs(value) < 1e300:
            return value.real
        if id(value) in parents or len(parents) > MAX_DEPTH or self.size > MAX_SIZE:
            return opaque(value, "...")
        parents = (*parents, id(value))
        fields = fields_of(value)
        if fields is not None:
            self.size += SIZE_OF_AN_ITEM * len(fields)
            return {str(self.copy(key, parents)): self.copy(each, parents) for key, each in fields.items()}
        if isinstance(value, (list, tuple)):
            items = value[: MAX_SIZE // SIZE_OF_AN_ITEM]
            self.size += SIZE_OF_AN_ITEM * len(items)
            return [self.copy(each, parents) for each in items]
        return opaque(value, repr(value))


def opaque(value: object, shown: str) -> dict[str, str]:
    return {"$type": type(value).__name__, "$shown": shown[:500]}


def fields_of(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, (dict, Mapping)):
        return value
    if isinstance(value, tuple):
        return dict(zip(value._fields, value, strict=False)) if hasattr(value, "_fields") else None
    if isinstance(value, (list, Enum, BaseException, type)) or hasattr(value, "__code__"):
        return None
    if not hasattr(value, "__dict__") and not hasattr(value, "__slots__"):
        return None
    fields = {}
    for name in field_names(value):
        try:
            field = getattr(value, name)
        except Exception:
            continue
        if not callable(field):
            fields[name] = field
    return fields or None


def field_names(value: object) -> list[str]:
    names = list(getattr(value, "__dict__", ()))
    for cls in type(value).__mro__[:-1]:
        # A library's base class has attributes of its own, which are no part of the result.
        names += [name for name, each in vars(cls).items() if is_field(cls, each)]
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def is_field(cls: type, attribute: object) -> bool:
    return isinstance(attribute, MemberDescriptorType) or hasattr(sys.modules.get(cls.__module__), HOOK)
