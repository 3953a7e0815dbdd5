"""Compiles a notebook's top-level statements one by one, so that each can fail alone."""

from __future__ import annotations
import __future__

import ast
import re

from ..layout import statements_in
from ..seams import DEFS, names_bound_by, names_stored_in
from .exports import cell_starts, restore_magics, unwrapped
from .magics import plain_python

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType

    from ..seams import Seams

UNCOMPILABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITION = r"(?m)^(?:(?:async +)?def|class|import|from .* import) +(\w+)|^(\w+) *(?::[^=\n]+)?=(?!=)"
CHANGING_METHODS = ("append", "extend", "insert", "update", "add", "setdefault", "register")


class Statement:
    """A top-level statement, or a whole cell that doesn't parse."""

    def __init__(self, what: str, line: int, code: CodeType | Exception, binds: set[str], changes: set[str]) -> None:
        self.what = what
        self.line = line
        self.code = code
        self.binds = binds
        self.changes = changes


def compile_cells(path: str, lines: list[str], first_lines: list[int] | None, seams: Seams) -> list[Statement]:
    """`first_lines` are those of the cells, or None for an exported script."""
    if first_lines is None:
        saved, lines = lines, restore_magics(lines)
        starts = cell_starts(saved, lines)
    else:
        starts = [line - 1 for line in first_lines]
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    statements = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        source = "\n".join(plain_python(lines[start:end]))
        try:
            tree = ast.increment_lineno(ast.parse(source, path), start)
        except UNCOMPILABLE as error:
            line = min(end, start + (getattr(error, "lineno", None) or 1))
            names = {"".join(each) for each in re.findall(DEFINITION, source)}
            statements.append(Statement("cell", line, error, names, set()))
            continue
        for node in [part for whole in tree.body for each in unwrapped(whole) for part in single_imports(each)]:
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                flags |= __future__.annotations.compiler_flag if node.names[0].name == "annotations" else 0
                continue
            binds, changes = set(names_bound_within(node)), set(names_changed_by(node))
            code: CodeType | Exception
            try:
                code = compile(seams.apply_to_statement(node), path, "exec", flags, dont_inherit=True)
            except UNCOMPILABLE as error:
                code = error
            statements.append(Statement("statement", node.lineno, code, binds, changes))
    return statements


def single_imports(statement: ast.stmt) -> list[ast.stmt]:
    """In `import pandas, json` the first must not cost the second."""
    if not isinstance(statement, (ast.Import, ast.ImportFrom)):
        return [statement]
    return [type(statement)(**{**vars(statement), "names": [alias]}) for alias in statement.names]


def names_bound_within(statement: ast.stmt) -> Iterator[str]:
    for each in statements_in([statement]):
        yield from (name.partition(".")[0] for name in names_bound_by(each))
        for item in getattr(each, "items", ()):
            yield from names_stored_in(item.optional_vars) if item.optional_vars else ()


def names_changed_by(statement: ast.stmt) -> Iterator[str]:
    """As `table[key] = value`, `tools.append(tool)` and `@registry.add` change one. Also the variables that it sets."""
    for each in statements_in([statement]):
        targets: list[ast.expr] = [*getattr(each, "targets", ()), *filter(None, [getattr(each, "target", None)])]
        match each:
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in CHANGING_METHODS:
                targets = [ast.Attribute(owner, method)]
            case _ if isinstance(each, DEFS):
                targets = [getattr(decorator, "func", decorator) for decorator in each.decorator_list]
        for target in targets:
            match target:
                case ast.Subscript(ast.Attribute(attr="environ"), ast.Constant(str(variable))):
                    yield variable
            root = target
            while isinstance(root, (ast.Attribute, ast.Subscript)):
                root = root.value
            if root is not target and isinstance(root, ast.Name):
                yield root.id
