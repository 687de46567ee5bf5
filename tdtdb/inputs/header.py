"""Finds the header of a table that people made, below any title."""

import re
from collections.abc import Sequence

from tdtdb.inputs import dates, fields
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

SEARCHED_ROWS = 50
_LONGEST_NAME = 100
_LINK_OR_SENTENCE = re.compile(r"^https?://|(?:\S+\s+){7}\S")


def score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many fields the cells name, or 0 if none is a title or a text, or if as many cells hold data."""
    choice = fields.choose([(cell.strip(),) for cell in cells if len(cell) <= _LONGEST_NAME], options)
    return len(choice) if fields.has_story(choice) and sum(map(_is_data, cells)) < len(choice) else 0


def find(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The position of the first row that names the most fields."""
    scores = [score(cells, options) for cells in rows]
    return scores.index(max(scores)) if any(scores) else None


def refuse(rows: Sequence[Sequence[str]], options: ReadOptions) -> None:
    """Refuses a table without a known header, showing the first row that could be one."""
    filled = [[cell.strip() for cell in cells if cell.strip()] for cells in rows]
    widest = max(map(len, filled), default=0)
    top = next((cells for cells in filled if 2 * len(cells) > widest), [])
    if any(map(_is_data, top)):
        raise BadFile("the table has no header; add a first row that names its columns, such as date,title,text")
    fields.require([(cell,) for cell in top], options)


def _is_data(cell: str) -> bool:
    cell = cell.strip()
    return len(cell) > _LONGEST_NAME or bool(_LINK_OR_SENTENCE.match(cell)) or dates.is_date(cell)
