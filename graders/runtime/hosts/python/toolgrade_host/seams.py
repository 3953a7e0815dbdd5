"""Rewrites a module's syntax tree so that it reports to the hook. No line number changes."""

from __future__ import annotations

import ast
from functools import cached_property

from .hook_name import HOOK
from .names import folded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

INSIDES = ("__toolgrade", "toolgrade_host", "toolgrade_driver")
DEFS = (ast.FunctionDef, ast.AsyncFunctionDef)
FUNCTIONS = (*DEFS, ast.Lambda)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
BRANCHES = (ast.If, ast.Try, ast.With)


class Seams:
    """One file's seams. `plan` is what an earlier load found out: see plan.py."""

    def __init__(self, file: str, kinds: dict[str, str], plan: dict[str, Any] | None, may_pry: bool) -> None:
        self.file = file
        self.kinds = kinds
        self.plan = plan
        self.declared: set[str] = set()
        self.applied: set[tuple[str, str]] = set()
        self.functions: list[ast.stmt] = []
        self.trees: list[ast.AST] = []
        self.prying_lines: list[int] = []
        self._may_pry = may_pry

    @cached_property
    def imports(self) -> list[str]:
        """The modules that the file's functions import."""
        nodes = [node for function in self.functions for node in ast.walk(function)]
        whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        return whole + [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]

    def apply(self, tree: ast.Module) -> ast.Module:
        preamble = int(ast.get_docstring(tree, clean=False) is not None)
        preamble += sum(isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in tree.body)
        self.examine(tree)
        tree.body[preamble:] = self.top_level(tree.body[preamble:], steps=True, tolerant=True)
        return tree

    def apply_to_statement(self, statement: ast.stmt) -> ast.Module:
        """For a notebook, where a failed assertion is passed over as any error is."""
        self.examine(statement)
        return ast.Module(self.top_level([statement], steps=True), [])

    def examine(self, tree: ast.AST) -> None:
        self.trees.append(tree)
        self.prying_lines += lines_that_pry(tree) if self._may_pry else ()
        self.watch_planned_sites(tree)

    def role_of(self, spelling: str, kind: str) -> str | None:
        for name, its_kind in self.kinds.items():
            matches = spelling in self.plan[name]["spellings"] if self.plan else folded(spelling) == folded(name)
            if its_kind == kind and matches:
                return name
        return None

    def top_level(self, block: list[ast.stmt], steps: bool, tolerant: bool = False) -> list[ast.stmt]:
        result: list[ast.stmt] = []
        for statement in block:
            bound = list(names_bound_by(statement))
            self.declared.update(map(folded, bound))
            if steps and may_stall(statement):
                place = f"{self.file}:{statement.lineno}:{statement.col_offset}"
                result += code(f"{HOOK}.step({place!r})", statement)
            for inner in blocks_of(statement):
                inner[:] = self.top_level(inner, steps and isinstance(statement, BRANCHES))
            self.watch_definition(statement)
            self.set_looping_instants(statement)
            after = self.set_instants(statement, bound) + self.wrap_tools(statement, bound)
            result += [tolerating(statement) if tolerant and not bound else statement, *after]
            if isinstance(statement, DEFS):
                self.functions.append(statement)
                self.set_global_instants(statement)
        return result

    def watch_definition(self, statement: ast.stmt) -> None:
        functions: list[tuple[str, Function]] = [(statement.name, statement)] if isinstance(statement, DEFS) else []
        if isinstance(statement, (ast.Assign, ast.AnnAssign)) and isinstance(statement.value, ast.Lambda):
            functions = [(spelling, statement.value) for spelling in names_bound_by(statement)]
        for spelling, function in functions:
            if name := self.role_of(spelling, "tool"):
                self.applied.add((name, spelling))
                watch(function, name)

    def watch_planned_sites(self, tree: ast.AST) -> None:
        for name, planned in (self.plan or {}).items():
            for node in ast.walk(tree) if "site" in planned else ():
                if isinstance(node, FUNCTIONS) and planned["site"] == [self.file, *site_of(node)]:
                    watch(node, name)

    def wrap_tools(self, statement: ast.stmt, bound: list[str]) -> list[ast.stmt]:
        wrapped = [(name, each["wrap"]) for name, each in (self.plan or {}).items() if each.get("wrap") in bound]
        return code("\n".join(f"{each} = {HOOK}.wrap({name!r}, {each})" for name, each in wrapped), statement)

    def set_instants(self, statement: ast.stmt, bound: list[str]) -> list[ast.stmt]:
        after: list[ast.stmt] = []
        for spelling in bound:
            name = self.role_of(spelling, "instant")
            if name is None or not isinstance(statement, ASSIGNMENTS) or statement.value is None:
                continue
            self.applied.add((name, spelling))
            derived = any(isinstance(each, ast.Name) and each.id == spelling for each in ast.walk(statement.value))
            source = f"{HOOK}.instant({name!r}, {derived}, {spelling})"
            if not isinstance(statement, ast.AugAssign) and any(is_name(e, spelling) for e in targets_of(statement)):
                # In place, so that the other names of a chained assignment move too.
                call = expression(source, statement)
                assert isinstance(call, ast.Call)
                call.args[2], statement.value = statement.value, call
            else:
                after += code(f"{spelling} = {source}", statement)
        return after

    def set_looping_instants(self, loop: ast.stmt) -> None:
        if isinstance(loop, ast.For):
            for spelling in names_stored_in(loop.target):
                if name := self.role_of(spelling, "instant"):
                    loop.body[:0] = code(f"{spelling} = {HOOK}.instant({name!r}, True, {spelling})", loop)

    def set_global_instants(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        shared = {name for each in function.body if isinstance(each, ast.Global) for name in each.names}

        def rewrite(block: list[ast.stmt]) -> None:
            for statement in list(block):
                for inner in blocks_of(statement):
                    rewrite(inner)
                position = block.index(statement) + 1
                block[position:position] = self.set_instants(statement, list(shared & set(names_bound_by(statement))))

        if shared:
            rewrite(function.body)


def lines_that_pry(tree: ast.AST) -> Iterator[int]:
    """Those that use a name of the host's, also as a string. A comment or a sentence that mentions one is not use."""
    for node in ast.walk(tree):
        for field in ("id", "attr", "name", "module", "value"):
            word = getattr(node, field, None)
            if isinstance(word, str) and word.startswith(INSIDES) and " " not in word:
                yield getattr(node, "lineno", 1)


def watch(function: Function, name: str) -> None:
    signature = function.args
    parameters = [each.arg for each in (*signature.posonlyargs, *signature.args, *signature.kwonlyargs)]
    parameters += [signature.vararg.arg] if signature.vararg else []
    items = [f"{each!r}: {each}" for each in parameters if each not in ("self", "cls")]
    items += [f"**{signature.kwarg.arg}"] if signature.kwarg else []
    enter, stub = f"{HOOK}.enter({name!r}, {{{', '.join(items)}}})", f"{HOOK}.stub()"
    if isinstance(function, ast.Lambda):
        choice = expression(f"{stub} if {enter} else None", function)
        assert isinstance(choice, ast.IfExp)
        choice.orelse, function.body = function.body, choice
        return
    # An asynchronous generator may not return a value.
    yields = isinstance(function, ast.AsyncFunctionDef) and any(isinstance(e, ast.Yield) for e in ast.walk(function))
    position = int(ast.get_docstring(function, clean=False) is not None)
    function.body[position:position] = code(enter if yields else f"if {enter}: return {stub}", function)


def tolerating(statement: ast.stmt) -> ast.stmt:
    if not may_stall(statement):
        return statement
    (guard,) = code(f"try: pass\nexcept AssertionError: {HOOK}.failed_assertion()", statement)
    assert isinstance(guard, ast.Try)
    guard.body = [statement]
    return guard


def site_of(function: Function) -> tuple[int, str]:
    """The `co_firstlineno` and `co_name` that the function will have."""
    if isinstance(function, ast.Lambda):
        return function.lineno, "<lambda>"
    return min(each.lineno for each in (function, *function.decorator_list)), function.name


def may_stall(statement: ast.stmt) -> bool:
    if isinstance(statement, DEFS):
        return bool(statement.decorator_list)
    return not isinstance(getattr(statement, "value", None), ast.Constant)


def blocks_of(statement: ast.stmt) -> list[list[ast.stmt]]:
    """The blocks that run in the statement's own scope."""
    if isinstance(statement, (*DEFS, ast.ClassDef)):
        return []
    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    blocks = [getattr(statement, field, None) for field in ("body", "orelse", "finalbody")]
    return [block for block in blocks if block] + [clause.body for clause in clauses]


def targets_of(statement: ast.Assign | ast.AnnAssign | ast.AugAssign) -> list[ast.expr]:
    return statement.targets if isinstance(statement, ast.Assign) else [statement.target]


def is_name(node: ast.AST, spelling: str) -> bool:
    return isinstance(node, ast.Name) and node.id == spelling


def names_bound_by(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, (*DEFS, ast.ClassDef)):
        yield statement.name
    elif isinstance(statement, (ast.Import, ast.ImportFrom)):
        yield from (each.asname or each.name for each in statement.names)
    elif isinstance(statement, ASSIGNMENTS) and statement.value is not None:
        for target in targets_of(statement):
            yield from names_stored_in(target)


def names_stored_in(target: ast.expr) -> Iterator[str]:
    return (each.id for each in ast.walk(target) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))


def code(source: str, at: ast.stmt | ast.expr) -> list[ast.stmt]:
    """Statements that count as being on the line of `at`."""
    return ast.parse("\n" * (at.lineno - 1) + source).body if source else []


def expression(source: str, at: ast.stmt | ast.expr) -> ast.expr:
    (statement,) = code(source, at)
    assert isinstance(statement, ast.Expr)
    return statement.value
