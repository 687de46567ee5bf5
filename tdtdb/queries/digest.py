"""The digest: the sentences told in some windows, by topic, cut to a number of words."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.unread import Place
from tdtdb.storage.store import Store
from tdtdb.text.length import count_words

FIVE_MINUTES = 1000  # words
_HEADING, _CITATION = 6, 5  # the words shown with a topic beside its label, and with each sentence
_SHORTEST = 1 + _CITATION


@dataclass(frozen=True)
class Digest:
    rows: pa.Table  # its metadata says how many topics and sentences the limit left out
    shown: pa.Table  # the `story` number and `position` of each row
    backlog: pa.Table  # the same of all that there was to tell
    last_window: int


def digest(store: Store, wanted: Filter, topic: str | None, words: int, place: Place | None = None) -> Digest:
    """What a reader at this place has not read, or else what the latest ingest told; given dates, what all did."""
    [latest] = store.rows("queries/latest_run")
    if place is None:
        before = 0 if wanted.since or wanted.until else latest["before"]
        place = Place(None, before, before)
    [span] = store.rows("queries/first_story", after=place.read_through)
    chosen = chosen_stories(store, wanted, span["story"])
    backlog = store.run("unread/backlog", chosen=chosen, topic=topic, reader=place.reader, after=place.read_through)
    most = words // _SHORTEST + 1 if words else 1 << 40
    told = store.run(
        "queries/digest", chosen=chosen, backlog=backlog, seen=place.seen_through, first=span["story"], most=most
    )
    shown = told.filter(_within(told, words)) if words and len(told) else told
    notes = {
        "topics_left_out": (told["all_topics"][0].as_py() if len(told) else 0) - len(shown["topic"].unique()),
        "sentences_left_out": len(backlog) - len(shown),
        "summaries": store.settings().summaries,
    }
    rows = shown.drop_columns(["number", "is_fresh", "worth", "all_topics"])
    return Digest(
        rows.replace_schema_metadata({key: str(value) for key, value in notes.items()}),
        pa.table({"story": shown["number"], "position": shown["position"]}),
        backlog.select(["story", "position"]),
        latest["last"],
    )


def _within(told: pa.Table, words: int) -> Bools:
    """The fresh sentences and then the others, by worth, up to the first that does not fit. There is always one."""
    order = np.lexsort((-told["worth"].to_numpy(), ~told["is_fresh"].to_numpy()))
    best = told.take(order)
    cost = count_words(best["text"].to_pylist()) + _CITATION
    opening = np.unique(best["topic"].to_numpy(), return_index=True)[1]
    cost[opening] += count_words(best["label"].take(opening).to_pylist()) + _HEADING
    kept = np.zeros(len(told), bool)
    kept[order[: max(1, int(np.searchsorted(np.cumsum(cost), words, "right")))]] = True
    return kept
