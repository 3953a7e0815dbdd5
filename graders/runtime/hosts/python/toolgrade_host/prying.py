"""Keeps the host's insides out of a program's easy reach, and notices one that calls the hook itself."""

from __future__ import annotations

import sys

from .hook_name import HOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .hook import Hook
    from .incidents import Incidents

HOST_PACKAGE = __package__ or ""
SEAM_CALLS = ("step", "failed_assertion", "instant", "enter", "stub", "wrap")


def hide_host_modules() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == HOST_PACKAGE]:
        del sys.modules[name]


def door_to(hook: Hook, incidents: Incidents) -> object:
    """What stands among the student's names: the calls that seams make, and nothing else of the hook."""

    def guarded(method: Callable[..., Any]) -> Any:
        def call(*arguments: object) -> Any:
            # Only a seam can have the random name compiled in.
            caller = sys._getframe(1)
            if HOOK in caller.f_code.co_names and hook.sources.owns(caller):
                return method(*arguments)
            incidents.report_here({"kind": "reached-inside"})
            return None

        return staticmethod(call)

    return type("Seams", (), {name: guarded(getattr(hook, name)) for name in SEAM_CALLS})()
