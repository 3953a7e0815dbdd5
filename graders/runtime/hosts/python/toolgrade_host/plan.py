"""What the first load shows about where the seams belong, where the syntax alone can't tell.

For each name, `spellings` are the identifiers that get its seam. A tool that is only an alias has the `site` of the
function behind it; where that function serves others too, or is not the student's, the name to `wrap`.
"""

from __future__ import annotations

from functools import partial

from .hook_name import HOOK
from .names import find_binding, is_usable
from .tools import function_behind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

    from .sources import Sources


def make_plan(
    sources: Sources, modules: list[ModuleType], applied: set[tuple[str, str]]
) -> tuple[dict[str, Any], bool]:
    """The plan, and whether it differs from what was applied without one."""
    bindings = [each for module in modules for each in vars(module).items()]
    plan: dict[str, Any] = {}
    differs = False
    for name, kind in sources.kinds.items():
        spellings = sorted(spelling for role, spelling in applied if role == name)
        plan[name] = unplanned = {"spellings": spellings}
        found = find_binding(modules, name, kind)
        if kind == "function" or found is None or not is_usable(kind, found[1]):
            continue
        spelling, value = found
        if kind == "tool" and hasattr(value, "registry"):
            # A generic function (functools.singledispatch) has a body for each type.
            plan[name] = {"spellings": [], "wrap": spelling}
        elif spelling in spellings:
            plan[name] = {"spellings": [spelling]}
        elif kind == "instant":
            plan[name] = {"spellings": [alias for alias, each in bindings if each is value]}
        else:
            site = own_site(sources, value, [each for _, each in bindings])
            plan[name] = {"spellings": [], **({"site": site} if site else {"wrap": spelling})}
        differs = differs or plan[name] != unplanned
    return plan, differs


def own_site(sources: Sources, tool: object, values: list[object]) -> list[Any] | None:
    inner = body_of(tool)
    code = code_of(inner)
    file = code and sources.relative(code.co_filename)
    shared = any(each is not inner and code_of(each) is code for each in map(innermost, filter(callable, values)))
    return [file, code.co_firstlineno, code.co_name] if file and not shared else None


def body_of(tool: Any) -> Any:
    """The function that does the work, also of a framework's tool object."""
    inner = innermost(tool)
    is_own = HOOK in getattr(inner if hasattr(inner, "__code__") else type(inner).__call__, "__globals__", ())
    return inner if is_own else innermost(function_behind(inner) or inner)


def innermost(function: Any) -> Any:
    for _ in range(20):
        inner = getattr(function, "__wrapped__", None) or getattr(function, "__func__", None)
        inner = function.func if isinstance(function, partial) else inner
        if inner is None:
            break
        function = inner
    return function


def code_of(function: Any) -> Any:
    return getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
