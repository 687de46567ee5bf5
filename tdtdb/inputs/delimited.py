"""CSV and TSV.

The standard library parses them, since it alone tells on which line a row starts and that a quote was left open.
"""

import csv
import io
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from tdtdb.inputs import credentials, dates, fields, header, limits
from tdtdb.inputs.chunks import Chunk, Record, Reject, distinct, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

_DELIMITERS = ",;\t|"
_HEADER_CHARACTERS = 100_000
_BLOCK_CHARACTERS = 1 << 16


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
        header.refuse(max(_first_rows(file).values(), key=_regularity), options)
    fields.require([(name,) for name in distinct(found.names)], options)
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
    with file.text(file.encoding) as stream:
        yield from from_records(_rows(_Lines(stream), found, options))


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows have the usual number of cells, and that number."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _first_rows(file: File) -> dict[str, list[list[str]]]:
    with file.text(file.encoding) as stream:
        lines = list(islice(iter(lambda: stream.readline(_HEADER_CHARACTERS), ""), header.SEARCHED_ROWS))
    return {
        d: [next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for line in lines] for d in _DELIMITERS
    }


class _Lines:
    """Lines for the parser, from the current row on. They are held until taken, so a broken row can be read again."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self._held: list[str] = []
        self._start = 0
        self._size = self._size_again = 0
        self.number = 1  # of the current row's first line

    def __iter__(self) -> Iterator[str]:
        held = map(self._held.__getitem__, range(self._start, len(self._held)))
        return chain(held, chain.from_iterable(iter(self._block, [])))

    def take(self, count: int) -> str:
        """Ends the current row after so many lines, and gives its text."""
        raw = "".join(self._held[self._start : self._start + count])
        self._start += count
        self._size -= len(raw)
        self.number += count
        return raw

    def take_first(self, count: int) -> str:
        """Cuts a row of so many lines down to its first. The others will come again."""
        self._size_again += sum(map(len, self._held[self._start + 1 : self._start + count]))
        self._check(self._size_again)
        return self.take(1)

    def _block(self) -> list[str]:
        text = self._stream.read(_BLOCK_CHARACTERS) + self._stream.readline(limits.ROW_CHARACTERS)
        self._size += len(text)
        self._check(self._size)
        lines = io.StringIO(text, newline="").readlines()
        del self._held[: self._start]
        self._held += lines
        self._start = 0
        return lines

    def _check(self, size: int) -> None:
        if size >= limits.ROW_CHARACTERS:
            raise BadFile(
                f"from line {self.number} on, a row runs past the limit of {limits.ROW_CHARACTERS:,} characters; "
                "look for a quote that is not closed"
            )


def _rows(lines: _Lines, found: Layout, options: ReadOptions) -> Iterator[Record | Reject]:
    names = distinct(found.names)
    dated = [name for name, *_ in fields.choose([(name,) for name in names], options).get("published", ())]
    deque(islice(lines, found.header_line), maxlen=0)
    lines.take(found.header_line)
    is_safe = not credentials.any_secret(names)  # in a broken row, any cell may be the credential
    for number, cells, raw in _split(lines, found.delimiter):
        shown = raw if is_safe else ""
        if cells is None:
            yield Reject(number, "a quote is not closed", shown)
            continue
        while len(cells) > len(names) and not cells[-1].strip():
            cells.pop()
        if not any(cell.strip("\x1a \t\r\n") for cell in cells) or _is_header(cells, found.names):
            continue
        row = dict(zip(names, cells, strict=False))
        if len(cells) == len(names) or (len(cells) < len(names) and _has_date(row, dated)):
            yield Record(number, row, raw)
        else:
            yield Reject(number, f"{len(cells)} cells where the header has {len(names)}; check the quotes", shown)


def _split(lines: _Lines, delimiter: str) -> Iterator[tuple[int, list[str] | None, str]]:
    """Each row's line, cells and text. Where quotes break the rules they are text, as in TSV that quotes nothing."""
    while True:
        reader, first = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True), lines.number
        try:
            for cells in reader:
                yield lines.number, cells, lines.take(first + reader.line_num - lines.number)
            return
        except csv.Error:
            number, raw = lines.number, lines.take_first(first + reader.line_num - lines.number)
            cells = raw.rstrip("\r\n").split(delimiter)
            is_open = delimiter != "\t" and any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)
            yield number, None if is_open else cells, raw


def _is_header(cells: list[str], names: list[str]) -> bool:
    """Files that were joined repeat their header."""
    return cells[1:] == names[1:] and cells[0].strip('\ufeff"') == names[0] and len(names) > 1


def _has_date(row: dict[str, str], dated: list[str]) -> bool:
    """Tells a row typed without its last cells from a fragment of a broken one."""
    return any(dates.is_date(row.get(name, "").strip()) for name in dated)
