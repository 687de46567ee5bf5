"""CSV and TSV.

The standard library parses them, since it alone tells on which line a row starts and that a quote was left open.
"""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, NamedTuple

from tdtdb.inputs import dates, fields, header, limits
from tdtdb.inputs.chunks import Chunk, Record, Reject, distinct, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile, BadValue

_DELIMITERS = ",;\t|"
_HEADER_CHARACTERS = 100_000


class Layout(NamedTuple):
    delimiter: str
    header_line: int
    names: list[str]
    score: int


def layout(file: File, options: ReadOptions) -> Layout | None:
    """The delimiter is the one under which some early line names the most fields."""
    found = []
    for delimiter, rows in _first_rows(file).items():
        if (position := header.find(rows, options)) is not None:
            found.append(Layout(delimiter, position + 1, rows[position], header.score(rows[position], options)))
    return max(found, key=lambda one: (one.score, len(one.names)), default=None)


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    found = layout(file, options)
    if found is None:
        header.refuse([cells for rows in _first_rows(file).values() for cells in rows], options)
        raise BadFile("no header with a title or text column; name one with --column text=NAME")
    fields.require([(name,) for name in distinct(found.names)], options)
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    with file.text(file.encoding) as stream:
        yield from from_records(_rows(_Lines(stream), found, options))


def _first_rows(file: File) -> dict[str, list[list[str]]]:
    with file.text(file.encoding) as stream:
        lines = list(islice(iter(lambda: stream.readline(_HEADER_CHARACTERS), ""), header.SEARCHED_ROWS))
    return {
        d: [next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for line in lines] for d in _DELIMITERS
    }


class _Lines:
    """Lines for the parser. Keeps those of the current row, so that a broken row can be read again."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._again: deque[str] = deque()
        self._held: list[str] = []
        self._size = self._size_again = 0
        self.number = 1  # of the current row's first line

    def __iter__(self) -> Iterator[str]:
        while line := self._again.popleft() if self._again else self._stream.readline(limits.ROW_CHARACTERS):
            self._held.append(line)
            self._size += len(line)
            if self._size >= limits.ROW_CHARACTERS or self._size_again >= limits.ROW_CHARACTERS:
                raise BadFile(
                    f"line {self.number}: a row runs on past the limit of {limits.ROW_CHARACTERS // 1_000_000} MB; "
                    "look for a quote that is not closed"
                )
            yield line

    def take(self) -> str:
        """Ends the current row and gives its text."""
        raw = "".join(self._held)
        self.number += len(self._held)
        self._held, self._size = [], 0
        return raw

    def keep_first(self) -> None:
        """Cuts the current row down to its first line. The others come again."""
        self._again.extendleft(reversed(self._held[1:]))
        self._size_again += self._size - len(self._held[0])
        del self._held[1:]


def _rows(lines: _Lines, found: Layout, options: ReadOptions) -> Iterator[Record | Reject]:
    names = distinct(found.names)
    dated = [name for name, *_ in fields.choose([(name,) for name in names], options).get("published", ())]
    deque(islice(lines, found.header_line), maxlen=0)
    lines.take()
    for number, cells, raw in _split(lines, found.delimiter):
        if cells is None:
            yield Reject(number, "a quote is not closed", raw)
            continue
        while len(cells) > len(names) and not cells[-1].strip():
            cells.pop()
        if not any(cell.strip("\x1a \t\r\n") for cell in cells) or _is_header(cells, found.names):
            continue
        row = dict(zip(names, cells, strict=False))
        if len(cells) == len(names) or (len(cells) < len(names) and _has_date(row, dated)):
            yield Record(number, row, raw)
        else:
            yield Reject(number, f"{len(cells)} cells where the header has {len(names)}; check the quotes", raw)


def _split(lines: _Lines, delimiter: str) -> Iterator[tuple[int, list[str] | None, str]]:
    """Each row's line, cells and text. Where quotes break the rules they are text, as in TSV that quotes nothing."""
    while True:
        try:
            for cells in csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True):
                yield lines.number, cells, lines.take()
            return
        except csv.Error:
            lines.keep_first()
            number, raw = lines.number, lines.take()
            cells = raw.rstrip("\r\n").split(delimiter)
            is_open = delimiter != "\t" and any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)
            yield number, None if is_open else cells, raw


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Files that were joined repeat their header."""
    return cells[1:] == names[1:] and cells[0].strip('\ufeff"') == names[0] and len(names) > 1


def _has_date(row: dict[str, str], dated: list[str]) -> bool:
    """Tells a row typed without its last cells from a fragment of a broken one."""
    for text in (row.get(name, "").strip() for name in dated):
        with suppress(BadValue):
            return dates.needs_order(text) or bool(dates.parse(text))
    return False
