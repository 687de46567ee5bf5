"""Finds the header of a table that people made, below any title."""

from collections.abc import Sequence

from tdtdb.inputs import fields
from tdtdb.inputs.options import ReadOptions

SEARCHED_ROWS = 50
_LONGEST_NAME = 100


def score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many fields the cells name, or 0 if none is a title or a text."""
    choice = fields.choose([(cell.strip(),) for cell in cells if len(cell) <= _LONGEST_NAME], options)
    return len(choice) if fields.has_story(choice) else 0


def find(rows: Sequence[Sequence[str]], options: ReadOptions) -> int | None:
    """The position of the first row that names the most fields."""
    scores = [score(cells, options) for cells in rows]
    return scores.index(max(scores)) if any(scores) else None


def refuse(rows: Sequence[Sequence[str]], options: ReadOptions) -> None:
    """Refuses a table without a header, showing the row that is most like one."""
    widest = max(rows, key=lambda cells: sum(bool(cell.strip()) for cell in cells))
    fields.require([(cell.strip(),) for cell in widest if cell.strip()], options)
