"""Sends imports of the student's own files through the seams, and forgets them between loads."""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

from .patches import patch_after_loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    from .sources import Sources


class StudentLoader(SourceFileLoader):
    run: Callable[[ModuleType, str], None]

    def exec_module(self, module: ModuleType) -> None:
        self.run(module, self.path)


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

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None:
            return None
        place = os.path.abspath(spec.origin or next(iter(spec.submodule_search_locations or ()), os.sep))
        file = self.sources.relative(place)
        if file is None:
            patch_after_loading(spec)
        else:
            self._imported.add(name)
            if place.endswith(".py"):
                spec.loader = loader = StudentLoader(name, place)
                loader.run = self.run
                if name in sys.stdlib_module_names:
                    self.shadows.add(file)
        return spec
