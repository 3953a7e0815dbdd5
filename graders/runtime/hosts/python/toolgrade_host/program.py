"""The student's program: loaded afresh on request, as Python would run it."""

from __future__ import annotations

import builtins
import os
import sys
from types import ModuleType

from .environment import Environment
from .errors import describe_error
from .hook import Hook
from .hook_name import HOOK
from .importer import Importer, LastFinder
from .incidents import Incidents
from .leftovers import Leftovers
from .loop import Loop
from .names import find_binding, folded, is_usable
from .notebook.exports import is_exported
from .notebook.kernel import Kernel
from .patches import when_imported
from .plan import body_of, code_of, make_plan
from .prying import door_to
from .served import Served
from .sources import EncodingError, Sources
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
        self.loop = Loop()
        self._leftovers = Leftovers()
        self._variables: dict[str, str] = {}
        self._kernel: Kernel | None = None
        self.served: Served | None = None
        self._is_notebook = "cells" in channel.start or self._is_exported()
        sys.meta_path.append(LastFinder(self.sources, self.incidents))
        when_imported("getpass", lambda getpass: setattr(getpass, "getpass", self._type_secret))

    def find(self, name: str) -> Any:
        """The value of a top-level name, or None."""
        found = find_binding(self.modules, name, self.sources.kinds.get(name, "function"))
        return found[1] if found else None

    def load(self, request: dict[str, Any]) -> dict[str, Any]:
        self._reset(request)
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self.entry
        vars(main)["__builtins__"] = builtins
        self._kernel = Kernel(self, main) if self._is_notebook else None
        self.served = Served(self.sources) if "serve" in request else None
        ending = (
            self.served.start(lambda: self._run_top_level(main), request) if self.served else self._run_top_level(main)
        )
        if not request["script"]:
            self._import_late_definitions()
        if self._kernel and ending["kind"] == "finished":
            ending = self._kernel.finish()
        self._pin_instants()
        self.hook.loading = False
        # A server's threads all work for its requests.
        if not self.served:
            self.hook.background_threads = set(sys._current_frames()) - {self.waiting.main_thread}
        flush_output()
        if request["hurried"] and ending["kind"] == "stalled" and self.hook.place:
            self.channel.send({"type": "step", "place": self.hook.place})
        return self._describe(request, ending)

    def end(self) -> None:
        """Takes away what the last load left."""
        if self.served:
            self.served.end()
        if not self.modules:
            return
        self.hook.retired = True
        self.loop.end()
        self._leftovers.end()
        if os.environ != self._variables:
            os.environ.clear()
            os.environ.update(self._variables)
        if self._kernel:
            self._kernel.shell.take_back_files()

    def run_file(self, path: str, namespace: dict[str, Any]) -> None:
        code, seams = self.sources.compile(path)
        self._furnish(namespace, path, seams)
        exec(code, namespace)

    def _run_top_level(self, main: ModuleType) -> dict[str, Any]:
        try:
            if self._kernel:
                statements, seams = self.sources.compile_notebook(self.entry, self.channel.start.get("cells"))
                self.modules.append(main)
                self._furnish(vars(main), self.entry, seams)
                self._kernel.run(statements)
            else:
                self._run_module(main, self.entry)
        except SystemExit:
            return {"kind": "exited"}
        except Stalled:
            return {"kind": "stalled"}
        except BaseException as error:
            return {"kind": "threw", "error": describe_error(error, self.sources)}
        return {"kind": "finished"}

    def _is_exported(self) -> bool:
        try:
            return is_exported(self.sources.read(self.entry))
        except (EncodingError, OSError):
            return False

    def _type_secret(self, prompt: str = "", *arguments: object, **options: object) -> str:
        """The real `getpass` would read from the terminal of whoever is grading."""
        self.waiting.count()
        place = self.sources.place_of(sys._getframe()) or {"code": ""}
        return self.environment.secret_for(f"{prompt} {place['code']}")

    def _reset(self, request: dict[str, Any]) -> None:
        self.hook = Hook(request, self.channel, self.sources, self.waiting, self._has_all_names, self._pin_instants)
        self._door = door_to(self.hook, self.incidents)
        self.modules, self._seams = [], []
        self.sources.plan = request.get("plan", self.sources.plan)
        self.importer.forget_student_modules()
        for name in self._planted:
            vars(builtins).pop(name, None)
        marker = request.get("marker")
        self._planted = {marker: self.hook.make_marker(marker)} if marker else {}
        vars(builtins).update(self._planted)
        self._variables = dict(os.environ)
        os.chdir(self.folder)
        sys.path = [self.folder, *PATH_WITHOUT_STUDENT]
        sys.argv = [self.entry]
        opener = Open(self.printed, self.waiting.count, self._opened)
        install_streams(opener)
        opener.is_served = "serve" in request
        self.incidents.begin()
        self.printed.data.clear()
        self.waiting.backed_off = 0.0
        self.waiting.real_time = request["realTime"]
        self.waiting.begin(loading=True)

    def _opened(self, file: Any, mode: str) -> Any:
        self._leftovers.note_file(file)
        return self.environment.as_read(file) if mode in ("r", "rt", "rb") else file

    def _run_module(self, module: ModuleType, path: str) -> None:
        self.modules.append(module)
        self.run_file(path, vars(module))

    def _furnish(self, namespace: dict[str, Any], path: str, seams: Seams) -> None:
        self._seams.append(seams)
        namespace.update({HOOK: self._door, **self._planted})
        if self._kernel:
            namespace["__builtins__"] = self._kernel.builtins
        for line in seams.prying_lines[:3]:
            self.incidents.report({"kind": "reached-inside", "at": self.sources.locate(path, line)})

    def _pin_instants(self) -> None:
        """Undoes what a demo did to an instant where no seam is, as through `globals()` or a module's attribute."""
        plan = self.sources.plan or {}
        for name in self.hook.request["instants"]:
            for spelling in plan[name]["spellings"] if name in plan else (name,):
                for names in map(vars, self.modules):
                    if spelling in names:
                        names[spelling] = self.hook.instant(name, True, names[spelling])

    def _import_late_definitions(self) -> None:
        """A name may be in a file that a function imports only once it is called, or that a cell only writes."""
        missing = {folded(name) for name in self.sources.kinds if self.find(name) is None}
        if not missing:
            return
        paths = self._kernel.shell.written if self._kernel else ()
        written = [os.path.relpath(path, self.folder)[:-3].replace(os.sep, ".") for path in paths]
        for module in [each for seams in self._seams for each in seams.imports] + written:
            path = os.path.join(self.folder, *module.split(".")) + ".py"
            try:
                if os.path.isfile(path) and missing & self.sources.compile(path)[1].declared:
                    __import__(module)
            except BaseException as error:
                # A function's own import will meet it again, and it is reported there.
                if module in written and not any(map(self.find, self.sources.kinds)):
                    self.incidents.report({"kind": "needed", "error": describe_error(error, self.sources)})

    def _has_all_names(self) -> bool:
        return all(is_usable(kind, self.find(name)) for name, kind in self.sources.kinds.items())

    def _describe(self, request: dict[str, Any], ending: dict[str, Any]) -> dict[str, Any]:
        loaded: dict[str, Any] = {
            "type": "loaded",
            "ending": ending,
            "names": {name: self._describe_name(name, kind) for name, kind in self.sources.kinds.items()},
            "assertion": self.hook.assertion,
            "passedOver": self._kernel.passed_over if self._kernel else [],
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
        code = None if kind == "instant" else code_of(body_of(found[1]))
        return {"state": "found", "at": code and self.sources.locate(code.co_filename, code.co_firstlineno)}
