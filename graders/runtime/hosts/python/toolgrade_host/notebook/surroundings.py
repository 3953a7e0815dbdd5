"""What a kernel offers beyond Python. Only the student's code sees it, so that no library takes itself to be in one."""

from __future__ import annotations

import builtins
import os
from types import ModuleType, SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..environment import Environment
    from .shell import Shell

SHOWN_KINDS = ("Markdown", "HTML", "JSON", "Image", "Latex", "Math", "Code", "Pretty", "SVG", "Audio", "Video")
# The interpreter looks these up past `__missing__`.
ALWAYS_THERE = ("__build_class__", "iter", "reversed", "getattr")


class Builtins(dict[str, object]):
    """The built-ins of a notebook's code. They notice a name that is defined nowhere, even if the error is caught."""

    def __init__(self, shell: Shell, environment: Environment, on_unbound: Callable[[str], None]) -> None:
        super().__init__({name: vars(builtins)[name] for name in ALWAYS_THERE})
        self.update(__import__=self._import, get_ipython=lambda: shell, display=display)
        self._on_unbound = on_unbound
        self._modules = stand_ins(lambda: shell, environment)

    def __missing__(self, name: str) -> Any:
        if name not in vars(builtins):
            self._on_unbound(name)
        return vars(builtins)[name]

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        module = None if level else self._modules.get(name)
        # A bare `import google.colab` asks whether this is Colab, with its drive and its uploads.
        if module and (name != "google.colab" or fromlist) and {*(fromlist or ())} <= {"*", *vars(module)}:
            return module if fromlist else self._modules[name.partition(".")[0]]
        return builtins.__import__(name, globals, locals, fromlist, level)


class Shown:
    def __init__(self, data: object = "", *arguments: object, **options: object) -> None:
        self.data = data

    def __str__(self) -> str:
        return str(self.data)


def display(*values: object, **options: object) -> Any:
    print(*values)
    return SimpleNamespace(update=display) if options.get("display_id") else None


class SecretNotFoundError(Exception):
    pass


def stand_ins(get_ipython: Callable[[], Shell], environment: Environment) -> dict[str, ModuleType]:
    def secret(name: str) -> str:
        if name not in os.environ:
            environment.note_unset(name)
        return os.environ.get(name) or environment.secret_for(name)

    def nothing(*arguments: object, **options: object) -> None:
        pass

    shows = {"display": display, "display_markdown": display, "update_display": display, "clear_output": nothing}
    contents: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": get_ipython},
        "IPython.display": {**shows, **dict.fromkeys(SHOWN_KINDS, Shown)},
        "IPython.core": {},
        "IPython.core.display": {**shows, **dict.fromkeys(SHOWN_KINDS, Shown)},
        "google": {},
        "google.colab": {},
        "google.colab.userdata": {"get": secret, "SecretNotFoundError": SecretNotFoundError},
        # The loop of a notebook can be entered again as it is.
        "nest_asyncio": {"apply": nothing},
    }
    modules = {name: ModuleType(name) for name in contents}
    for name, module in modules.items():
        vars(module).update(contents[name], __all__=list(contents[name]))
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(modules[parent], child, module)
    return modules
