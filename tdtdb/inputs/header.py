"""Finds the header of a table that people made, below any title."""

import re
from collections.abc import Sequence
from typing import NoReturn

from tdtdb.inputs import dates, fields
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadFile

SEARCHED_ROWS = 50
_LONGEST_NAME = 100
_LINK_OR_SENTENCE = re.compile(r"^https?://|(?:\S+\s+){5}\S")


def score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many fields the cells name, or 0 if none is a title or a text, or if as many cells hold data."""
    choice = fields.choose([(cell.strip(),) for cell in cells if len(cell) <= _LONGEST_NAME], options)
    if not fields.has_story(choice) or sum(map(_is_data, cells)) >= len(choice):
        return 0
    is_vague = all(rank.pattern for ranks in choice.values() for rank in ranks.values())  # "news" may be a category
    return 0 if is_vague and any(cell.isdigit() or cell.count(" ") > 1 for cell in cells) else len(choice)


def find(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The position of the first row that names the most fields."""
    scores = [score(cells, options) for cells in rows]
    return scores.index(max(scores)) if any(scores) else None


def refuse(rows: Sequence[Sequence[str]], options: ReadOptions) -> NoReturn:
    """Refuses a table without a known header, showing the first row that could be one."""
    filled = [[cell.strip() for cell in cells if cell.strip()] for cells in rows]
    widest = max(map(len, filled), default=0)
    top = next((cells for cells in filled if 2 * len(cells) > widest), [])
    if not any(map(_is_data, top)):
        fields.require([(cell,) for cell in top], options)
    raise BadFile("the table has no header; add a first row that names its columns, such as date,title,text")


def _is_data(cell: str) -> bool:
    cell = cell.strip()
    return len(cell) > _LONGEST_NAME or bool(_LINK_OR_SENTENCE.match(cell)) or dates.is_date(cell)
