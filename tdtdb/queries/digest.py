"""The digest: the sentences told in some windows, by topic, cut to a number of words."""

import json

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.storage.store import Store
from tdtdb.text.length import count_words

FIVE_MINUTES = 1000  # words
_HEADING, _CITATION = 6, 5  # the words shown with a topic beside its label, and with each sentence
_SHORTEST = 1 + _CITATION


def digest(store: Store, wanted: Filter, topic: str | None, words: int, after: int | None) -> pa.Table:
    """From the windows `after` one, or else those of the latest ingest; given dates, all of them.

    The metadata says how many topics and sentences the limit left out, and which window was the last.
    """
    [latest] = store.rows("queries/latest_run")
    if after is None:
        after = 0 if wanted.since or wanted.until else latest["before"]
    [span] = store.rows("queries/first_story", after=after)
    chosen = chosen_stories(store, wanted, span["story"])
    most = words // _SHORTEST + 1 if words else 1 << 40
    told = store.run("queries/digest", chosen=chosen, after=after, topic=topic, first=span["story"], most=most)
    whole = told[:1].to_pylist()[0] if len(told) else {"all_topics": 0, "all_sentences": 0}
    shown = told.filter(_within(told, words)) if words and len(told) else told
    notes = {
        "topics_left_out": whole["all_topics"] - len(shown["topic"].unique()),
        "sentences_left_out": whole["all_sentences"] - len(shown),
        "last_window": latest["last"],
        "summaries": store.settings().summaries,
    }
    shown = shown.drop_columns(["worth", "all_topics", "all_sentences"])
    return shown.replace_schema_metadata({key: str(value) for key, value in notes.items()})


def bookmark_name(wanted: Filter, topic: str | None) -> str:
    """Each watchlist keeps its own place, so that reading one hides nothing from another."""
    return json.dumps([wanted.since, wanted.until, wanted.search, wanted.where, topic], default=str)


def bookmark(store: Store, name: str) -> int:
    return store.rows("queries/bookmark", filters=name)[0]["batch"]


def move_bookmark(store: Store, name: str, batch: int) -> None:
    store.append("bookmarks", pa.table({"filters": [name], "batch": [batch]}))


def _within(told: pa.Table, words: int) -> Bools:
    """The sentences of most worth, up to the first that does not fit. There is always one."""
    order = np.argsort(-told["worth"].to_numpy(), kind="stable")
    best = told.take(order)
    cost = count_words(best["text"].to_pylist()) + _CITATION
    opening = np.unique(best["topic"].to_numpy(), return_index=True)[1]
    cost[opening] += count_words(best["label"].take(opening).to_pylist()) + _HEADING
    kept = np.zeros(len(told), bool)
    kept[order[: max(1, int(np.searchsorted(np.cumsum(cost), words, "right")))]] = True
    return kept
