"""Changes a library as it is imported, so that no program pays for importing one that it doesn't use."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any

PENDING: dict[str, list[Callable[[Any], None]]] = {}


def when_imported(name: str, patch: Callable[[Any], None]) -> None:
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        PENDING.setdefault(name, []).append(patch)


def patch_after_loading(spec: ModuleSpec) -> None:
    if spec.name not in PENDING or spec.loader is None:
        return
    execute = spec.loader.exec_module

    def execute_and_patch(module: Any) -> None:
        execute(module)
        for patch in PENDING.pop(module.__name__, ()):
            patch(module)

    vars(spec.loader)["exec_module"] = execute_and_patch
