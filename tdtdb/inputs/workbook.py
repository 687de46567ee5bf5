"""Spreadsheets: xlsx, and the xls and ods that the same library reads. Every sheet with a header is read."""

import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from typing import IO, Any

from tdtdb.inputs import fields, header, limits, values
from tdtdb.inputs.chunks import Chunk, Record, distinct, from_records
from tdtdb.inputs.files import File
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


def chunks(file: File, options: ReadOptions) -> Iterator[Chunk]:
    file.check_size()
    with file.seekable() as stream:
        if file.head.startswith(b"PK"):
            _check_unpacked_size(stream)
        stream.seek(0)
        sheets = _sheets(stream)
    tops = {name: [_texts(cells) for cells in rows[: header.SEARCHED_ROWS]] for name, rows in sheets.items()}
    headers = {name: found for name, top in tops.items() if (found := header.find(top, options)) is not None}
    if not headers and (rows := [cells for top in tops.values() for cells in top]):
        header.refuse(rows, options)
    for name, position in headers.items():
        names = distinct(tops[name][position])
        fields.require([(column,) for column in names], options)
        origin = {"sheet": name} if len(headers) > 1 else {}
        yield from from_records(
            Record(number, origin | dict(zip(names, map(_cell, cells), strict=True)))
            for number, cells in enumerate(sheets[name][position + 1 :], position + 2)
            if any(str(cell).strip() for cell in cells) and cells != sheets[name][position]
        )


def _sheets(stream: IO[bytes]) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(stream)
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        return {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except BaseException as error:
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":  # Rust's is no Exception
            raise
        raise BadFile(
            f"not a workbook that can be read ({error}); unpack an archive, save a document as .txt"
        ) from None


def _check_unpacked_size(stream: IO[bytes]) -> None:
    """A sheet is held as a full rectangle, so one stray cell far from the others could exhaust memory."""
    if not zipfile.is_zipfile(stream):
        raise BadFile("the workbook or zip archive is cut off or damaged; save or fetch it again")
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.WHOLE_FILE_BYTES:
            raise BadFile(limits.FILE_TOO_LARGE)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                width = height = 0
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    width = max(width, reduce(lambda total, letter: total * 26 + letter - 64, cell[1], 0))
                    height = max(height, int(cell[2]))
                if width * height > limits.SHEET_CELLS:
                    raise BadFile(
                        f"a sheet spans {height} rows and {width} columns, past the limit of {limits.SHEET_CELLS:,} "
                        "cells; delete stray cells, or save it as CSV"
                    )


def _cell(value: Any) -> Any:
    """A spreadsheet has only one type of number."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _texts(cells: list[Any]) -> list[str]:
    return [values.as_text(cell) or "" for cell in cells]
