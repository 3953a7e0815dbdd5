"""One load of a notebook, as a kernel runs it from the top with errors allowed."""

from __future__ import annotations

from ..errors import describe_error
from ..names import find_binding
from .losses import Losses
from .shell import Shell
from .surroundings import Builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

    from ..program import Program
    from .cells import Statement

MOST_PASSED_OVER = 200
CO_COROUTINE = 0x80
NEEDS_A_RUNNING_LOOP = frozenset(("create_task", "get_running_loop"))


class Kernel:
    def __init__(self, program: Program, main: ModuleType) -> None:
        self.passed_over: list[dict[str, Any]] = []
        self._program = program
        self._namespace = vars(main)
        self._losses = Losses(self._namespace)
        self.shell = Shell(program, self._namespace)
        self.builtins = Builtins(self.shell, program.environment, self._note_unbound)

    def run(self, statements: list[Statement]) -> None:
        for statement in statements:
            # A stall costs only its own statement.
            self._program.hook.stopped = False
            self._losses.begin(statement)
            if isinstance(statement.code, Exception):
                self._pass_over(statement, statement.code)
                continue
            try:
                self._execute(statement.code)
            except BaseException as error:
                self._pass_over(statement, error)
            else:
                self._losses.succeeded(statement)

    def finish(self) -> dict[str, Any]:
        """Reports what the lesson's names need of what was passed over, and gives the load's ending."""
        program, present, ending = self._program, [], {"kind": "finished"}
        for index, (name, kind) in enumerate(program.sources.kinds.items()):
            if found := find_binding(program.modules, name, kind):
                present.append(found[0])
            elif cause := self._losses.of_contract_name(name):
                self._report(cause)
                if index == 0:
                    return {"kind": "threw", "error": cause}
        for cause in self._losses.of_stale_values(present):
            self._report(cause)
        return ending

    def _execute(self, code: CodeType) -> None:
        async def inside_the_loop() -> None:
            exec(code, self._namespace)

        loop = self._program.loop
        loop.share()
        if code.co_flags & CO_COROUTINE:
            loop.run(eval(code, self._namespace))
        elif NEEDS_A_RUNNING_LOOP.intersection(code.co_names):
            loop.run(inside_the_loop())
        else:
            exec(code, self._namespace)

    def _pass_over(self, statement: Statement, error: BaseException) -> None:
        sources = self._program.sources
        line = statement.line
        if error.__traceback__ and not isinstance(statement.code, Exception):
            # In a block such as `if`, the inner statement.
            line = sources.outermost_line(error.__traceback__, self._program.entry) or line
        described = {**describe_error(error, sources), "at": sources.locate(self._program.entry, line)}
        self._losses.failed(statement, error, described)
        passed_over = {"what": statement.what, "error": described}
        if len(self.passed_over) < MOST_PASSED_OVER and passed_over not in self.passed_over[-1:]:
            self.passed_over.append(passed_over)

    def _note_unbound(self, name: str) -> None:
        if not self._program.hook.loading and (cause := self._losses.of_unbound(name)):
            self._report(cause)

    def _report(self, cause: dict[str, Any]) -> None:
        self._program.incidents.report({"kind": "needed", "error": cause})
