"""The lists of topics and of storylines, and one topic with its stories and its timeline."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pyarrow as pa

from tdtdb.arrays import days_of
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.names import main_names
from tdtdb.queries.trends import rising_topics, trend_stories, with_figures
from tdtdb.results import Result
from tdtdb.storage.store import Store
from tdtdb.text.length import count_words

_MAIN_NAMES = 8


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
    storyline: str
    sentences_left_out: int  # of the timeline, by a limit on its words
    names: pa.Table  # its main ones
    timeline: pa.Table
    stories: pa.Table


def topics(store: Store, wanted: Filter, limit: int | None) -> pa.Table:
    """Largest first, or those about a search. The metadata says how many the limit left out."""
    found = store.run("queries/topic_order", **_choice(store, wanted), is_search=bool(wanted.search))
    rows = described(store, found["topic"][: limit or len(found)])
    for name in ("matching", "about") if wanted.search else ():
        rows = rows.append_column(name, found[name][: len(rows)])
    return rows.replace_schema_metadata({"topics_left_out": str(len(found) - len(rows))})


def trending_topics(store: Store, wanted: Filter, limit: int | None) -> pa.Table:
    rising = rising_topics(store, trend_stories(store, chosen_stories(store, wanted, id_is_topic=True), None))
    rows = with_figures(described(store, rising["id"][: limit or len(rising)]), rising)
    return rows.replace_schema_metadata({"topics_left_out": str(len(rising) - len(rows))})


def storylines(store: Store, wanted: Filter) -> pa.Table:
    return store.run("queries/storylines", **_choice(store, wanted))


def _choice(store: Store, wanted: Filter) -> dict[str, Any]:
    nothing = pa.schema({"topic": pa.string(), "is_about": pa.bool_()}).empty_table()
    return {"chosen": chosen_stories(store, wanted, id_is_topic=True) if wanted else nothing, "every": not wanted}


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
    timeline = store.run(
        "queries/topic_sentences", members=stories.select(["number", "id", "published", "source", "url"])
    )
    shown = _best_days(timeline, stories, words) if words and len(timeline) else timeline
    names = main_names(store, pa.table({"story": stories["number"], "part": np.zeros(len(stories))}), _MAIN_NAMES)
    tables = {"names": names.drop_columns("part"), "timeline": shown, "stories": stories.drop_columns("number")}
    return Topic(**about, sentences_left_out=len(timeline) - len(shown), **tables)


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
