"""Whether two texts under one id or address are one story. In doubt they are two: a duplicate costs little."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, fields
from datetime import datetime, time, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

from tdtdb.intake.identity import NEAR_DAYS, ROW_NUMBER
from tdtdb.intake.wording import Mention, Wording

_EDITED = 0.5  # the share of one opening's phrases that the other text must hold
_EDITED_LATER = 0.7  # the same, if all that ties them is a row number of another day
_REWRITTEN = 0.5  # or, if nothing counts against them, the share of its terms that the other opening must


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

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Version":
        return cls(*(row[field.name] for field in fields(cls)))

    @property
    def recency(self) -> tuple[datetime, datetime]:
        return self.latest or self.updated or self.published, self.published

    @property
    def is_updated(self) -> bool:
        """Whether it says when it was edited, apart from when it was published."""
        return self.updated not in (None, self.published)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.title or "", self.text or "")


def likeness(old: Version, new: Version, id: str, is_reused: bool) -> float:
    """From 0, for two stories, to 1. `is_reused` says that other stories have had this id or address too."""
    other_address = len({old.address_hash, new.address_hash} - {None}) > 1
    other_source = len({source.casefold() for source in (old.source, new.source) if source}) > 1
    same_address = old.address_hash is not None and old.address_hash == new.address_hash
    by_number = bool(re.fullmatch(ROW_NUMBER, id)) and not same_address
    if other_address + other_source + by_number > 1:
        return 0
    if (old.title, old.text) == (new.title, new.text):
        return 1

    moved, distant = old.published != new.published, abs(old.published - new.published) > timedelta(NEAR_DAYS)
    is_edit = not moved and old.updated != new.updated
    one_file = (old.run, old.file) == (new.run, new.file) and not is_edit
    retitled, is_shared = old.title != new.title, is_reused and (moved or one_file)
    doubts = other_address + other_source + distant + (one_file and retitled) + is_shared
    if doubts > 1 or (by_number and is_shared):
        return 0
    # Another row for the very same moment is an edit, and may mend a name. A day alone says less.
    same_moment = not moved and (old.published.time() != time() or not retitled)
    is_anchored = is_edit or (same_moment and not one_file and not doubts)
    telling = {"name", "possible"}
    if other_day := old.published.date() != new.published.date() and not new.is_updated:
        telling |= {"day", "figure"} if distant else {"day"}  # of a standing item, such as a forecast or a dividend
    phrases, terms = _kept(old.wording, new.wording)
    is_alike = phrases >= (_EDITED_LATER if by_number and other_day else _EDITED)
    is_alike |= terms >= _REWRITTEN and (is_anchored or not (doubts or by_number))
    return (phrases + terms) / 2 if is_alike and _on_one_event(old.wording, new.wording, telling, is_anchored) else 0


def _kept(old: Wording, new: Wording) -> tuple[float, float]:
    """The shares of phrases and of terms. Either text may be the longer, as when a live blog grows or is cut back."""
    a, b = ([mention.term for mention in one.opening] for one in (old, new))
    phrases = max(_share(pairwise(a), new.phrases), _share(pairwise(b), old.phrases)) if len(a) > 1 < len(b) else 0
    return phrases, max(_share(a, set(b)), _share(b, set(a))) if a and b else 0


def _on_one_event(old: Wording, new: Wording, telling: set[str], is_anchored: bool) -> bool:
    """Not if each has a name that the other lacks: as its subject, as half its names, or in one slot of a formula."""
    common, sides = old.common_words | new.common_words, ((old, new), (new, old))

    def tells(mention: Mention) -> bool:
        return mention.kind in telling and not (mention.kind == "possible" and mention.term in common)

    def subject(one: Wording) -> set[str]:
        named = [m for m in one.opening if m.in_headline and m.kind in ("name", "possible") and tells(m)]
        return {m.term for m in named if m.kind == "name" or m.term in one.body} or {m.term for m in named}

    def names(one: Wording) -> set[str]:
        return {m.term for m in one.opening if m.kind == "name"}

    def headline(one: Wording) -> set[str]:
        return {m.term for m in one.opening if m.in_headline and m.kind != "figure"}

    def slots(one: Wording, other: Wording) -> set[str]:
        """The terms on either side of each name that the other lacks."""
        terms = ["", *(m.term for m in one.opening), ""]
        lacked = [at for at, m in enumerate(one.opening) if tells(m) and m.term not in other.terms]
        return {slot for at in lacked for slot in (f"{terms[at]} _", f"_ {terms[at + 2]}")} - {"_ "}

    if not any(subject(a) <= b.terms for a, b in sides):
        return False
    if is_anchored:
        return True
    if slots(old, new) & slots(new, old) or all(_share(names(a) | subject(a), b.terms) <= 0.5 for a, b in sides):
        return False
    # A headline's first word, or any in Title Case, may be no name at all. With no other, the headline must be kept.
    return any((names(a) | subject(a) & a.body) & b.terms or headline(a) <= b.terms for a, b in sides)


def _share(items: Iterable[Any], held: Set[Any]) -> float:
    """How many of them are held; all, if there are none."""
    distinct = set(items)
    return len(distinct & held) / len(distinct) if distinct else 1
