"""The list of topics, and one topic with its stories and its timeline."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pyarrow as pa

from tdtdb.arrays import days_of
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.results import Result
from tdtdb.storage.store import Store
from tdtdb.text.length import count_words


@dataclass(frozen=True)
class Topic(Result):
    id: str
    label: str
    terms: str
    size: int
    first_seen: datetime
    last_seen: datetime
    frozen: bool
    muted: bool
    sentences_left_out: int  # of the timeline, by a limit on its words
    timeline: pa.Table
    stories: pa.Table


def topics(store: Store, wanted: Filter, limit: int | None) -> pa.Table:
    """Largest first, or those about a search. The metadata says how many the limit left out."""
    chosen = (
        chosen_stories(store, wanted, id_is_topic=True)
        if wanted
        else pa.table({"topic": [""], "is_about": [False]}).slice(0, 0)
    )
    found = store.run("queries/topic_order", chosen=chosen, every=not wanted, is_search=bool(wanted.search))
    shown = found[:limit] if limit else found
    rows = described(store, shown["topic"])
    for name in ("matching", "about") if wanted.search else ():
        rows = rows.append_column(name, shown[name])
    return rows.replace_schema_metadata({"topics_left_out": str(len(found) - len(shown))})


def described(store: Store, ids: pa.ChunkedArray | list[str], among: pa.Table | None = None) -> pa.Table:
    """The rows of the view `topics` for these ids, in their order, with key terms.

    Given a table of `story` numbers, labels and terms are drawn from `among` those alone.
    """
    listed = pa.table({"topic": pa.chunked_array([ids], pa.string()) if isinstance(ids, list) else ids})
    listed = listed.append_column("place", [np.arange(len(listed))])
    stories = pa.table({"story": [0]}) if among is None else among.select(["story"])
    return store.run("queries/topics", listed=listed, among=stories, every=among is None)


def topic(store: Store, id: str, words: int) -> Topic:
    [about] = described(store, [id]).to_pylist()
    stories = store.run("queries/topic_stories", topic=id)
    timeline = store.run("queries/timeline", members=stories.select(["number", "id", "published", "source", "url"]))
    shown = _best_days(timeline, stories, words) if words and len(timeline) else timeline
    left_out = len(timeline) - len(shown)
    return Topic(**about, sentences_left_out=left_out, timeline=shown, stories=stories.drop_columns("number"))


def _best_days(timeline: pa.Table, stories: pa.Table, words: int) -> pa.Table:
    """A day matters by its number of stories, and the first day most. Each gives its best sentence before its next."""
    days, score = days_of(timeline["published"]), timeline["score"].to_numpy()
    story_days = np.sort(days_of(stories["published"].filter(stories["copy_of"].is_null())))
    stories_that_day = np.searchsorted(story_days, days, "right") - np.searchsorted(story_days, days)
    by_day = np.lexsort((-score, days))
    rank = np.empty(len(days))
    rank[by_day] = np.arange(len(days)) - np.searchsorted(days[by_day], days[by_day])
    worth = (stories_that_day + score) / (1 + rank) ** 2
    worth[0] = np.inf
    order = np.argsort(-worth, kind="stable")[:words]
    fitting = np.searchsorted(np.cumsum(count_words(timeline["text"].take(order).to_pylist())), words, "right")
    return timeline.take(np.sort(order[: max(1, fitting)]))
