"""What a tool does in place of its body."""

from __future__ import annotations

from .values import copy_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def choose_stub(stub: dict[str, Any], arguments: dict[str, object], earlier: list[object]) -> dict[str, Any]:
    """`earlier` lasts for one load."""
    if "onRepeat" in stub:
        earlier.append(copy_value(arguments))
        return dict(stub["onRepeat"]) if earlier[-1] in earlier[:-1] else {}
    if "byNearest" in stub:
        leaves = leaves_of(copy_value(arguments))
        known: list[dict[str, Any]] = stub["byNearest"]
        nearest = max(known, key=lambda each: likeness(each["arguments"], leaves), default={})
        return dict(nearest.get("stub", {}))
    if "byArgument" not in stub:
        return stub
    given = [value for _, value in leaves_of(copy_value(arguments))]
    return next((each for text, each in stub["byArgument"].items() if text.lower() in given), {})


def likeness(arguments: object, leaves: list[tuple[str, object]]) -> int:
    """As in the grader's nearest.ts: a value under its own name counts twice."""

    def worth(name: str, value: object) -> int:
        names = [key for key, other in leaves if other == value and isinstance(other, bool) == isinstance(value, bool)]
        return (name in names) + bool(names)

    return sum(worth(*leaf) for leaf in leaves_of(arguments))


def leaves_of(value: object, name: str = "") -> list[tuple[str, object]]:
    if isinstance(value, list):
        return [leaf for each in value for leaf in leaves_of(each, name)]
    if isinstance(value, dict):
        return [leaf for key, each in value.items() for leaf in leaves_of(each, key)]
    return [] if value is None else [(name, value.lower() if isinstance(value, str) else value)]
