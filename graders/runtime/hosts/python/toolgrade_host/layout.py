"""What the syntax of a function says about its lines."""

from __future__ import annotations

import ast

from .seams import FUNCTIONS, blocks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .seams import Function

JUMPS = (ast.Return, ast.Raise, ast.Continue, ast.Break)


class Layout:
    def __init__(self, function: Function) -> None:
        body = [] if isinstance(function, ast.Lambda) else function.body
        statements = list(statements_in(body))
        # By line, the innermost statement. A `return` that shares a line with its `if` is the later.
        self.statements = {line: each for each in statements for line in own_lines(each)}
        # What still runs after a `return`: `finally`, and the end of a `with`.
        self.cleans_up = {
            line
            for each in statements
            for part in [*getattr(each, "finalbody", ()), *(item.context_expr for item in getattr(each, "items", ()))]
            for line in lines_of(part)
        } | {each.lineno for each in statements if isinstance(each, (ast.With, ast.AsyncWith, ast.Try))}
        blocks = [body, *(block for each in statements for block in blocks_of(each))]
        self.unreachable = min(filter(None, map(first_unreachable, blocks)), default=None)


def field_in(statement: ast.AST | None, key: str) -> ast.expr | None:
    """The expression that a statement gives a field: in a dict, as a keyword, or by assignment."""
    for node in ast.walk(statement) if statement else ():
        match node:
            case ast.Dict(keys, values):
                for name, value in zip(keys, values, strict=True):
                    if isinstance(name, ast.Constant) and name.value == key:
                        return value
            case ast.keyword(name, value) if name == key:
                return value
            case ast.Assign([ast.Subscript(slice=ast.Constant(name)) | ast.Attribute(attr=name)], value) if name == key:
                return value
    return None


def functions_in(tree: ast.AST) -> Iterator[Function]:
    return (node for node in ast.walk(tree) if isinstance(node, FUNCTIONS))


def statements_in(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in block:
        yield statement
        for inner in blocks_of(statement):
            yield from statements_in(inner)


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def own_lines(statement: ast.stmt) -> range:
    return range(0) if blocks_of(statement) else lines_of(statement)


def first_unreachable(block: list[ast.stmt]) -> int | None:
    end = next((index for index, each in enumerate(block) if never_goes_on(each)), len(block))
    rest = [each for each in block[end + 1 :] if not is_filler(each)]
    # A last `return` or `raise` below branches that all return is only caution.
    is_caution = len(rest) == 1 and isinstance(rest[0], (*JUMPS, ast.Assert)) and not isinstance(block[end], JUMPS)
    return rest[0].lineno if rest and not is_caution else None


def never_goes_on(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return all(any(map(never_goes_on, block)) for block in (statement.body, statement.orelse))
    if isinstance(statement, ast.Try):
        blocks = [statement.body + statement.orelse, *(handler.body for handler in statement.handlers)]
        return all(any(map(never_goes_on, block)) for block in blocks)
    return isinstance(statement, JUMPS)


def is_filler(statement: ast.stmt) -> bool:
    """Also what is left of a starter below the student's own `return`."""
    match statement:
        case ast.Pass() | ast.Break() | ast.Continue() | ast.Return(None) | ast.Expr(ast.Constant() | ast.Yield()):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False
