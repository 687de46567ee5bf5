"""The digest: the sentences told in some windows, under headings, in order of importance, cut to a number of words."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Features, Ints, days_of
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.query import parse
from tdtdb.queries.unread import Place
from tdtdb.storage.store import Store
from tdtdb.summaries import linear
from tdtdb.summaries.patterns import OPINION
from tdtdb.text.length import count_words

FIVE_MINUTES = 1000  # words
_COUNTS, _CITATION = 6, 3  # the words shown beside a heading, and with each sentence
_SAME_DEVELOPMENT = 0.4  # the cosine from which two stories of a topic and day can stand under one heading
_SPREAD = 0.3  # the power of a topic's odds of leading that is its importance; at 1, a big story fills the digest
_NO_SENTENCES = pa.schema({"story": pa.int32(), "position": pa.int32(), "is_about": pa.bool_()}).empty_table()


@dataclass(frozen=True)
class Digest:
    rows: pa.Table  # its metadata says how many topics and sentences the limit left out
    shown: pa.Table  # the `story` number and `position` of each row
    backlog: pa.Table  # the same of all that there was to tell
    has_muted: bool  # whether muted topics had more
    last_window: int


def digest(
    store: Store, wanted: Filter, topic: str | None, words: int, place: Place | None = None, language: str | None = None
) -> Digest:
    """What a reader at this place has not read, or else what the latest ingest told; given dates, what all did."""
    [latest] = store.rows("queries/latest_run")
    if place is None:
        before = 0 if wanted.since or wanted.until else latest["before"]
        place = Place(None, before, before)
    first = store.rows("queries/first_story", after=place.read_through)[0]["story"]
    chosen, taken = chosen_stories(store, replace(wanted, search=None), first), _NO_SENTENCES
    if wanted.search:
        from tdtdb.queries.searched_news import searched_news

        chosen, taken = searched_news(store, parse(wanted.search), chosen)
    asked = {"topic": topic, "reader": place.reader, "after": place.read_through, "is_search": bool(wanted.search)}
    asked |= {"language": language, "is_filtered": bool(wanted.without_dates())}
    waiting = store.run("unread/backlog", chosen=chosen, taken=taken, **asked)
    backlog = waiting.filter(~pc.field("is_muted"))
    given = {"backlog": backlog, "seen": place.seen_through, "first": first}
    span = store.run("digest/span", chosen=chosen, opinion=OPINION, **given)
    activity = store.run("digest/activity", span=span)
    importance = np.exp(_SPREAD * linear.shipped()["importance"].odds(importance_features(activity)))
    activity = activity.append_column("importance", [importance])
    most = words // (1 + _CITATION) + 1 if words else 1 << 40
    told = _headed(
        store, store.run("digest/told", span=span, activity=activity, most=most, until=wanted.until, **given)
    )
    shown = _in_order(told[: _fitting(told, words)] if words else told)
    notes = {
        "topics_left_out": len(activity) - len(shown["topic"].unique()),
        "sentences_left_out": len(backlog) - len(shown),
        "summaries": store.settings().summaries,
    }
    rows = shown.drop_columns(["number", "head", "opens"])
    return Digest(
        rows.replace_schema_metadata({key: str(value) for key, value in notes.items()}),
        pa.table({"story": shown["number"], "position": shown["position"]}),
        backlog.select(["story", "position"]),
        len(backlog) < len(waiting),
        latest["last"],
    )


def importance_features(activity: pa.Table) -> Features:
    return {name: activity[name].to_numpy() for name in ("news", "sources", "past")}


def _headed(store: Store, told: pa.Table) -> pa.Table:
    """Each sentence goes under the first heading that is on its development, and else brings its own."""
    heads = told.select(["head", "topic"]).group_by(["head", "topic"]).aggregate([]).rename_columns({"head": "story"})
    alike: dict[int, list[int]] = {}
    for pair in store.rows("digest/alike", heads=heads, least=_SAME_DEVELOPMENT):
        alike.setdefault(pair["a"], []).append(pair["b"])
    opened: dict[int, int] = {}  # the stories that head an item, each with its first row
    item = np.zeros(len(told), int)
    for row, head in enumerate(told["head"].to_pylist()):
        item[row] = min((opened[story] for story in [head, *alike.get(head, [])] if story in opened), default=row)
        if item[row] == row:
            opened[head] = row
    for name in ("head", "heading"):
        told = told.set_column(told.column_names.index(name), name, told[name].take(item))
    return told


def _fitting(told: pa.Table, words: int) -> int:
    """How many rows fit. There is always one."""
    cost = count_words(told["text"].to_pylist()) + _CITATION
    opening = np.unique(told["head"].to_numpy(), return_index=True)[1]
    headings, texts = (told[name].take(opening).to_pylist() for name in ("heading", "text"))
    is_shown_twice = [heading != text for heading, text in zip(headings, texts, strict=True)]
    cost[opening] += count_words(headings) * np.array(is_shown_twice, bool) + _COUNTS
    return max(1, int(np.searchsorted(np.cumsum(cost), words, "right")))


def _in_order(told: pa.Table) -> pa.Table:
    """From the order of worth to that of reading: by topic, its latest day first; then its opening, and by story."""

    def first_row(name: str) -> Ints:
        _, first, value = np.unique(told[name].to_numpy(), return_index=True, return_inverse=True)
        return first[value]

    item, day = first_row("head"), days_of(told["published"].to_numpy())
    story = np.where(np.isin(told["number"], told["number"].filter(told["opens"])), -1, first_row("number"))
    return told.take(np.lexsort((told["position"].to_numpy(), story, item, -day[item], first_row("topic"))))
