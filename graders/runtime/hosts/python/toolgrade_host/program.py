"""The student's program: loaded afresh on request, as Python would run it."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

from .environment import Environment
from .errors import describe_error
from .hook import Hook
from .importer import Importer
from .incidents import Incidents
from .names import find_binding, folded, is_usable
from .plan import code_of, innermost, make_plan
from .seams import HOOK
from .sources import Sources
from .standard import PATH_WITHOUT_STUDENT
from .streams import Open, Printed, flush_output, install_streams
from .waiting import Stalled, Waiting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .channel import Channel
    from .seams import Seams


class Program:
    hook: Hook

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.folder = os.getcwd()
        *folders, file = channel.start["entry"].split("/")
        self.entry = os.path.join(self.folder, file)
        root = os.path.normpath(os.path.join(self.folder, *[os.pardir] * len(folders)))
        self.sources = Sources(root, {each["name"]: each["kind"] for each in channel.start["names"]})
        self.importer = Importer(self.sources, self.folder, self._run_module)
        self.waiting = Waiting(channel.start["loadSeconds"], channel.start["callSeconds"])
        self.incidents = Incidents(channel, self.sources)
        self.environment = Environment(self.sources, self.incidents)
        self.printed = Printed()
        self.modules: list[ModuleType] = []
        self._seams: list[Seams] = []
        self._planted: dict[str, object] = {}

    def find(self, name: str) -> Any:
        """The value of a top-level name, or None."""
        found = find_binding(self.modules, name, self.sources.kinds.get(name, "function"))
        return found[1] if found else None

    def load(self, request: dict[str, Any]) -> dict[str, Any]:
        self._reset(request)
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.entry
        vars(main)["__builtins__"] = builtins
        ending: dict[str, Any] = {"kind": "finished"}
        try:
            self._run_module(main, self.entry)
        except SystemExit:
            ending = {"kind": "exited"}
        except Stalled:
            ending = {"kind": "stalled"}
        except BaseException as error:
            ending = {"kind": "threw", "error": describe_error(error, self.sources)}
        if not request["script"]:
            self._import_late_definitions()
        self._pin_instants()
        self.hook.loading = False
        self.hook.background_threads = set(sys._current_frames()) - {self.waiting.main_thread}
        flush_output()
        return self._describe(request, ending)

    def _reset(self, request: dict[str, Any]) -> None:
        if self.modules:
            self.hook.retired = True
        self.hook = Hook(request, self.channel, self.sources, self.waiting, self._has_all_names, self._pin_instants)
        self.modules, self._seams = [], []
        self.sources.plan = request.get("plan", self.sources.plan)
        self.importer.forget_student_modules()
        for name in self._planted:
            vars(builtins).pop(name, None)
        marker = request.get("marker")
        self._planted = {marker: self.hook.make_marker(marker)} if marker else {}
        vars(builtins).update(self._planted)
        os.chdir(self.folder)
        sys.path = [self.folder, *PATH_WITHOUT_STUDENT]
        sys.argv = [self.entry]
        install_streams(Open(self.printed, self.waiting.count, self._opened))
        self.incidents.begin()
        self.printed.data.clear()
        self.waiting.real_time = request["realTime"]
        self.waiting.begin(loading=True)

    def _opened(self, file: Any, mode: str) -> Any:
        return self.environment.as_read(file) if mode in ("r", "rt", "rb") else file

    def _run_module(self, module: ModuleType, path: str) -> None:
        self.modules.append(module)
        code, seams = self.sources.compile(path)
        self._seams.append(seams)
        if "asyncio" in code.co_names:
            self.waiting.shorten_asyncio_sleep()
        vars(module).update({HOOK: self.hook, **self._planted})
        exec(code, vars(module))

    def _pin_instants(self) -> None:
        """Undoes what a demo did to an instant where no seam is, as through `globals()` or a module's attribute."""
        plan = self.sources.plan or {}
        for name in self.hook.request["instants"]:
            for spelling in plan[name]["spellings"] if name in plan else (name,):
                for names in map(vars, self.modules):
                    if spelling in names:
                        names[spelling] = self.hook.instant(name, True, names[spelling])

    def _import_late_definitions(self) -> None:
        """A name may be in a file that a function imports only once it is called."""
        missing = {folded(name) for name in self.sources.kinds if self.find(name) is None}
        for module in [each for seams in self._seams for each in seams.imports] if missing else ():
            path = os.path.join(self.folder, *module.split(".")) + ".py"
            try:
                if os.path.isfile(path) and missing & self.sources.compile(path)[1].declared:
                    __import__(module)
            except BaseException:
                continue  # The function's own import will meet it again, and it is reported there.

    def _has_all_names(self) -> bool:
        return all(is_usable(kind, self.find(name)) for name, kind in self.sources.kinds.items())

    def _describe(self, request: dict[str, Any], ending: dict[str, Any]) -> dict[str, Any]:
        loaded: dict[str, Any] = {
            "type": "loaded",
            "ending": ending,
            "names": {name: self._describe_name(name, kind) for name, kind in self.sources.kinds.items()},
            "assertion": self.hook.assertion,
            "printed": self.printed.data.decode(errors="replace") if request["script"] else "",
            "shadows": sorted(self.importer.shadows),
            "misencoded": sorted(self.sources.misencoded),
        }
        if "plan" not in request:
            applied = {each for seams in self._seams for each in seams.applied}
            loaded["plan"], loaded["reload"] = make_plan(self.sources, self.modules, applied)
            if loaded["reload"]:
                self.sources.forget_compiled()
        return loaded

    def _describe_name(self, name: str, kind: str) -> dict[str, Any]:
        found = find_binding(self.modules, name, kind)
        if found is None:
            declared = any(folded(name) in seams.declared for seams in self._seams)
            return {"state": "unreached" if declared else "absent"}
        if not is_usable(kind, found[1]):
            return {"state": "unusable", "actualType": type(found[1]).__name__}
        code = None if kind == "instant" else code_of(innermost(found[1]))
        return {"state": "found", "at": code and self.sources.locate(code.co_filename, code.co_firstlineno)}
