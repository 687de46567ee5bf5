"""From what a user types to what the database holds: the ids of stories, topics and storylines, and dates."""

import re
from datetime import UTC, date, datetime, time, timedelta

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.storage.store import Store

Moment = str | date | None
_HAS_CLOCK = re.compile(r"\d:\d|\dT\d|\d{9}|\d ?[ap]\.?m\b|\dh\d", re.IGNORECASE)


def story_number(store: Store, story: str | int) -> int:
    found = store.rows("queries/story_number", id=str(story))
    if not found:
        raise TdtdbError(
            f"there is no story {str(story)!r}; ids are in the view `stories`, and `tdtdb topic` lists some"
        )
    return found[0]["story"]


def topic_id(store: Store, topic: str | int) -> str:
    """Where an id leads, after any merges."""
    found = store.rows("queries/topic_id", id=str(topic))
    if not found:
        raise TdtdbError(f"there is no topic {str(topic)!r}; `tdtdb topics` lists them")
    return found[0]["topic"]


def storyline_id(store: Store, storyline: str | int) -> str:
    """Where an id leads, after any joins."""
    found = store.rows("queries/storyline_id", id=str(storyline))
    if not found:
        raise TdtdbError(f"there is no storyline {str(storyline)!r}; `tdtdb storylines` lists them")
    return found[0]["id"]


def moment(given: Moment, option: str) -> datetime | None:
    """A time in UTC. A day alone means its start, but for `until`, which takes in the whole day."""
    if given is None:
        return None
    if isinstance(given, datetime):
        found, whole_day = given, False
    elif isinstance(given, date):
        found, whole_day = datetime.combine(given, time()), True
    else:
        found, whole_day = _parsed(str(given).strip(), option), not _HAS_CLOCK.search(str(given))
    found = found.astimezone(UTC).replace(tzinfo=None) if found.tzinfo else found
    return found + timedelta(days=1, microseconds=-1) if whole_day and option == "until" else found


def _parsed(text: str, option: str) -> datetime:
    from tdtdb.inputs import dates
    from tdtdb.inputs.problems import BadFile, BadValue

    try:
        return dates.parse(text, order=dates.settle_order([(1, text)]))
    except BadFile, BadValue:
        raise UsageError(f"--{option} {text!r} is no clear date; write it as 2025-03-31 or 2025-03-31T18:00Z") from None
