"""Text and tables that fit the terminal. Colour is for terminals only, and piped text is never cut."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from typing import Any, TextIO

import pyarrow as pa
from rich.cells import cell_len, chop_cells, set_cell_size

from tdtdb.cells import one_line, python_values, shown

_STYLES = {"bold": "1", "dim": "2", "title": "1;36"}
_NARROWEST = 12  # cells; if a column would get fewer, rows are shown one field a line
_WORDS = re.compile(r"[\u2e80-\u9fff][\u3000-\u303f\uff00-\uff20]*\s*|[^\s\u2e80-\u9fff]+\s*")
_GAP = "  "


class Terminal:
    def __init__(self, out: TextIO) -> None:
        self._out = out
        self._colour = out.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._width = max(20, shutil.get_terminal_size().columns) if out.isatty() or "COLUMNS" in os.environ else None

    def line(self, text: str = "", style: str | None = None, first: str = "", rest: str | None = None) -> None:
        """`first` stands before the text, and `rest`, or as many spaces, before each line that it is wrapped to."""
        rest = " " * cell_len(first) if rest is None else rest
        for number, part in enumerate(self._wrapped(one_line(text), cell_len(rest))):
            self._write((rest if number else first) + part, style)

    def facts(self, facts: Mapping[str, Any]) -> None:
        names = [one_line(name) for name in facts]
        width = min(max(map(cell_len, names), default=0), (self._width or 200) // 2)
        for name, value in zip(names, facts.values(), strict=True):
            self.line(shown(value), first=_fitted(name, width) + _GAP)

    def table(self, table: pa.Table) -> None:
        names = [one_line(name) for name in table.column_names]
        columns = [
            [name, *map(shown, python_values(column))] for name, column in zip(names, table.columns, strict=True)
        ]
        needed = [max(map(cell_len, column)) for column in columns]
        widths = _shared_out(needed, self._width - len(_GAP) * (len(names) - 1)) if self._width else needed
        if len(table) and widths != needed and (len(table) == 1 or max(widths) < _NARROWEST):
            for row in list(zip(*columns, strict=True))[1:]:
                self.facts(dict(zip(names, row, strict=True)))
                self.line()
            return
        numeric = [pa.types.is_integer(kind) or pa.types.is_floating(kind) for kind in table.schema.types]
        for number, row in enumerate(zip(*columns, strict=True)):
            cells = (
                cell.rjust(width) if right and len(cell) <= width else _fitted(cell, width)
                for cell, width, right in zip(row, widths, numeric, strict=True)
            )
            self._write(_GAP.join(cells), None if number else "bold")

    def _write(self, text: str, style: str | None) -> None:
        text = text.rstrip()
        self._out.write(f"\x1b[{_STYLES[style]}m{text}\x1b[0m\n" if style and self._colour else f"{text}\n")

    def _wrapped(self, text: str, indent: int) -> Iterator[str]:
        if self._width is None:
            yield text
            return
        width, line = max(4, self._width - indent), ""
        for word in _WORDS.findall(text):
            if line and cell_len(line + word.rstrip()) > width:
                yield line
                line = ""
            line += word
            if cell_len(line.rstrip()) > width:
                *whole, line = chop_cells(line, width)
                yield from whole
        yield line


def _fitted(text: str, width: int) -> str:
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def _shared_out(needed: list[int], room: int) -> list[int]:
    """Narrow columns get what they need, and the wide ones share the rest."""
    for number, width in enumerate(sorted(needed)):
        if width > (share := room // (len(needed) - number)):
            return [min(width, max(1, share)) for width in needed]
        room -= width
    return needed
