"""Whether two texts under one id or address are one story. In doubt they are two: a duplicate costs little."""

import re
from dataclasses import dataclass, fields
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import Any

from tdtdb.intake.identity import NEAR_DAYS, ROW_NUMBER
from tdtdb.intake.wording import Pair, Wording

_EDITED = 0.5  # the share of one opening's phrases that the other text must hold
_EDITED_LATER = 0.7  # the same, if all that ties them is a row number of another day
_SETTLED = timedelta(days=2)  # after which another figure is another story, and no correction
_REWRITTEN = 0.5  # or, if nothing counts against them, the share of its terms that the other opening must

_wording = lru_cache(maxsize=64)(Wording)


@dataclass
class Version:
    version: int
    address_hash: int | None
    published: datetime
    updated: datetime | None
    latest: datetime | None
    title: str | None
    text: str | None
    source: str | None
    file: str
    run: int
    line: int
    part_of: str | None

    @classmethod
    def of(cls, row: dict[str, Any]) -> Version:
        return cls(*(row[field.name] for field in fields(cls)))

    @property
    def recency(self) -> tuple[datetime, datetime]:
        return self.latest or self.updated or self.published, self.published

    @property
    def is_updated(self) -> bool:
        """Whether it says when it was edited, apart from when it was published."""
        return self.updated not in (None, self.published)


def likeness(old: Version, new: Version, id: str, is_reused: bool) -> float:
    """From 0, for two stories, to 1. `is_reused` says that other stories have had this id or address too."""
    if new.part_of is not None and (old.run, old.file, old.line) == (new.run, new.file, new.line):
        return 0  # two parts of one transcript
    other_address = len({old.address_hash, new.address_hash} - {None}) > 1
    other_source = len({source.casefold() for source in (old.source, new.source) if source}) > 1
    same_address = old.address_hash is not None and old.address_hash == new.address_hash
    by_number = bool(re.fullmatch(ROW_NUMBER, id)) and not same_address
    if other_address + other_source + by_number > 1:
        return 0
    if (old.title, old.text) == (new.title, new.text):
        return 1

    gap, retitled = abs(old.published - new.published), old.title != new.title
    other_day = old.published.date() != new.published.date() and not new.is_updated
    is_timed, is_edit = old.published.time() != time(), not gap and old.updated != new.updated
    # Rows of two days are judged as if they stood in one file, so that it makes no difference whether they did.
    one_file = ((old.run, old.file) == (new.run, new.file) and not is_edit) or other_day
    is_shared = is_reused and bool(gap or one_file)
    doubts = other_address + other_source + (gap > timedelta(NEAR_DAYS)) + is_shared
    if doubts + (one_file and retitled) > 1 or (by_number and is_shared):
        return 0

    pair = Pair(*(_wording(one.title or "", one.text or "") for one in (old, new)))
    # Another row for the very same moment is an edit, and may mend a name. A day alone says less.
    same_moment = not (gap or one_file or doubts) and (is_timed or is_edit or (not retitled and pair.shares_subject))
    phrases, terms = pair.kept()
    may_be_rewritten = same_moment or not (doubts or by_number)
    if phrases < (_EDITED_LATER if by_number and other_day else _EDITED) and not (
        may_be_rewritten and terms >= _REWRITTEN
    ):
        return 0
    if same_moment:
        is_one = (is_edit and is_timed) or not pair.has_other_subject()
    else:
        # A standing item, such as a forecast or a dividend, differs only in its day and its figures.
        telling = ({"day", "figure"} if gap > _SETTLED else {"day"}) if other_day else set()
        is_one = not (pair.has_other_subject() or pair.has_other_names(telling))
        is_one &= not (pair.has_other_matter() and (one_file or doubts or not pair.shares_subject))
    return (phrases + terms) / 2 * is_one
