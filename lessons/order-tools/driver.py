"""Keeps the student's sessions, and gives them a store that tells the grader of every call."""

from __future__ import annotations

from copy import deepcopy
from typing import Any


class StoreError(Exception):
    """Of no built-in kind, since the assignment names none."""


class Store:
    """It answers from the state that the grader sends with each step."""

    def __init__(self, host: Any) -> None:
        self._host = host

    def get(self, order_id: Any) -> Any:
        self._report("get", {"order_id": order_id})
        self._fail_at("get")
        order = _state["orders"].get(str(order_id))
        return deepcopy(_state["firstReads"].pop(str(order_id), order))

    def cancel(self, order_id: Any, version: Any) -> bool:
        order = _state["orders"].get(str(order_id))
        cancels = _state["failsAt"] != "cancel" and order is not None and order["version"] == version
        if cancels:
            order.update(status="cancelled", version=version + 1)
        self._report("cancel", {"order_id": order_id, "version": version}, order["order_id"] if cancels else None)
        self._fail_at("cancel", "reply")
        return bool(cancels)

    def _report(self, name: str, given: dict[str, Any], cancelled: str | None = None) -> None:
        shown = {key: each if isinstance(each, (str, int)) else repr(each) for key, each in given.items()}
        self._host.tell("store", {"name": name, "arguments": shown, "cancelled": cancelled})

    def _fail_at(self, *moments: str) -> None:
        if _state["failsAt"] in moments:
            raise StoreError(_state["failure"])


_sessions: dict[str, Any] = {}
_state: dict[str, Any] = {}
_store: Store


def prepare(host: Any, world: Any) -> None:
    global _store
    _store = Store(host)
    _sessions.clear()


def call(host: Any, state: dict[str, Any], session: str, customer: str, method: str, *arguments: Any) -> Any:
    _state.update(state)
    if session not in _sessions:
        _sessions[session] = host.settle(host.find("OrderSession")(_store, customer))
    opened = _sessions[session]
    return (opened[method] if isinstance(opened, dict) else getattr(opened, method))(*arguments)
