"""Finds the student's function inside a framework's tool object."""

from __future__ import annotations

from .hook_name import HOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Where LangChain, Agent Framework, pydantic-ai, LlamaIndex, Agno, smolagents and OpenAI's Agents SDK keep it.
HOLDERS = (
    *("func", "coroutine", "function", "real_fn", "fn", "_func", "entrypoint", "forward", "_run", "_arun"),
    *("on_invoke_tool", "_invoke_tool_impl", "__wrapped__", "__func__"),
)
MOST_LOOKED_AT = 60


def function_behind(tool: object) -> Any:
    """The nearest function of the student's, or None."""
    found: list[Any] = [tool]
    for each in found:
        try:
            if HOOK in getattr(each, "__globals__", ()):
                return getattr(each, "__func__", each)
            if len(found) < MOST_LOOKED_AT:
                found += filter(callable, [getattr(each, name, None) for name in HOLDERS] + enclosed_by(each))
        except Exception:
            continue
    return None


def enclosed_by(function: Any) -> list[object]:
    cells = getattr(function, "__closure__", None)
    names = zip(function.__code__.co_freevars, cells, strict=True) if cells else ()
    return [cell.cell_contents for name, cell in names if "func" in name or "invoke" in name if "error" not in name]
