"""Turns IPython's own syntax into Python, line for line."""

from __future__ import annotations

import re

# Cell magics whose body is Python, and that only measure it or hide its output.
TRANSPARENT = ("time", "capture", "prun")
TIMED = r"^(\s*(?:[\w., ]+=\s*)?)%time\s+(?=\S)"
ESCAPED = r"(\s*(?:[\w., ]+=\s*)?)([%!])(.*)"
HELP = r"\?.*|[\w.*\[\]]+\?\??"
WITHOUT_PERCENT = r"(pip3?|conda|mamba) (install|uninstall|list|show)\b.*|(cd|ls|env|run) +[\w/~][\w./~=-]*|ls|pwd"
TOKEN = r"""\\.?|\"\"\"|'''|["'#()\[\]{}]"""


def plain_python(cell: list[str]) -> list[str]:
    first = next((index for index, line in enumerate(cell) if line.strip()), 0)
    if opening := cell and re.match(r"%%(\w+|!)(.*)", cell[first]):
        name, rest, body = opening[1], opening[2].strip(), cell[first + 1 :]
        if name in TRANSPARENT:
            return [""] * (first + 1) + plain_python(body)
        return [""] * first + [f"get_ipython().run_cell_magic({name!r}, {rest!r}, {chr(10).join(body)!r})"]

    scanner, magic_goes_on, result = StatementScanner(), False, []
    for line in cell:
        if magic_goes_on:
            magic: str | None = ""
        elif scanner.at_start:
            line = re.sub(TIMED, r"\1", line)
            magic = line_magic(line)
        else:
            magic = None
        if magic is None:
            scanner.read(line)
        magic_goes_on = magic is not None and line.endswith("\\")
        result.append(line if magic is None else magic)
    return result


def line_magic(line: str) -> str | None:
    statement = line.strip()
    indent = line[: len(line) - len(line.lstrip())]
    if re.fullmatch(HELP, statement):
        return f"{indent}pass"
    escaped = re.fullmatch(ESCAPED, f"{indent}%{statement}" if re.fullmatch(WITHOUT_PERCENT, statement) else line)
    if not escaped:
        return None
    before, sign, command = escaped.groups()
    name, _, rest = command.strip().partition(" ")
    if sign == "!" or name in ("sx", "system"):
        return f"{indent}pass" if "," in before else f"{before}get_ipython().getoutput({command!r})"
    return f"{before}get_ipython().run_line_magic({name!r}, {rest.strip()!r})"


class StatementScanner:
    """Knows whether the next line starts a statement: inside a string or brackets, `%` and `!=` are Python's own."""

    def __init__(self) -> None:
        self._quote = ""
        self._depth = 0
        self._continued = False

    @property
    def at_start(self) -> bool:
        return not (self._quote or self._depth or self._continued)

    def read(self, line: str) -> None:
        self._continued = False
        for token in re.findall(TOKEN, line):
            if token[0] == "\\":
                self._continued = token == "\\"
            elif self._quote:
                self._quote = "" if token.startswith(self._quote) else self._quote
            elif token == "#":
                break
            elif token[0] in "\"'":
                self._quote = token
            else:
                self._depth = max(0, self._depth + (1 if token in "([{" else -1))
        if len(self._quote) == 1 and not self._continued:
            self._quote = ""
