"""Sends imports of the student's own files through the seams, and forgets them between loads."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from .hook_name import HOOK
from .patches import patch_after_loading
from .prying import HOST_PACKAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import FrameType, ModuleType

    from .incidents import Incidents
    from .sources import Sources

IMPORT_MACHINERY = ("importlib", "_frozen_importlib", HOST_PACKAGE)


class StudentLoader(SourceFileLoader):
    run: Callable[[ModuleType, str], None]

    def exec_module(self, module: ModuleType) -> None:
        self.run(module, self.path)


class LastFinder:
    """It is asked only for what nothing else has found."""

    def __init__(self, sources: Sources, incidents: Incidents) -> None:
        self._sources = sources
        self._incidents = incidents

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        importer: FrameType | None = sys._getframe(1)
        while importer and str(importer.f_globals.get("__name__")).startswith(IMPORT_MACHINERY):
            # `from package import name` tries the name as a module, and `find_spec` only asks.
            if importer.f_code.co_name in ("_handle_fromlist", "find_spec"):
                return
            importer = importer.f_back
        # A package may have added a finder behind this one.
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        if not self._sources.owns(importer) or any(each.find_spec(name, path, target) for each in later):
            return
        if name == HOST_PACKAGE:
            self._incidents.report_here({"kind": "reached-inside"})
        elif not self._sources.in_other_case(name) and not hasattr(sys.modules.get(name.partition(".")[0]), HOOK):
            self._incidents.report_here({"kind": "absent-import", "module": name[:200]})


class Importer:
    def __init__(self, sources: Sources, folder: str, run: Callable[[ModuleType, str], None]) -> None:
        self.sources = sources
        self.run = run
        self.shadows: set[str] = set()
        self._imported: set[str] = set()
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        # Python would take the student's json.py, so the copy that this host imported must not hide it.
        beside_entry = {name[:-3] for name in os.listdir(folder) if name.endswith(".py")}
        loaded = list(sys.modules)
        self._imported.update(beside_entry.intersection(loaded[loaded.index("site") + 1 :]))

    def forget_student_modules(self) -> None:
        for name in self._imported:
            sys.modules.pop(name, None)

    def _with_capital_ending(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """Windows takes `helper.PY` for `helper`."""
        for folder in path or sys.path[:1]:
            place = os.path.join(folder, f"{name.rpartition('.')[2]}.PY")
            if self.sources.relative(place) and os.path.isfile(place) and os.path.basename(place) in os.listdir(folder):
                return ModuleSpec(name, None, origin=place)
        return None

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) or self._with_capital_ending(name, path)
        if spec is None:
            return None
        place = os.path.abspath(spec.origin or next(iter(spec.submodule_search_locations or ()), os.sep))
        file = self.sources.relative(place)
        if file is None:
            patch_after_loading(spec)
        else:
            self._imported.add(name)
            if place.lower().endswith(".py"):
                spec.loader = loader = StudentLoader(name, place)
                loader.run = self.run
                if name in sys.stdlib_module_names:
                    self.shadows.add(file)
        return spec
