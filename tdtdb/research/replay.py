"""Detects topics again from stored counts, in memory, with no text read."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import days_of
from tdtdb.intake.windows import cut
from tdtdb.settings import Settings
from tdtdb.storage.access import in_memory
from tdtdb.storage.store import Store
from tdtdb.text.counts import ECHO
from tdtdb.topics.background import rarity
from tdtdb.topics.placing import place
from tdtdb.topics.window import Window


@dataclass(frozen=True)
class Stream:
    stories: pa.Table
    entries: pa.Table

    @classmethod
    def stored_in(cls, store: Store) -> "Stream":
        stories = store.run("research/stream")
        return cls(stories, store.run("research/entries", stream=stories.select(["version", "place"])))


def replay(stream: Stream, settings: Settings) -> pa.Table:
    """Each story's id, topic, published, is_first and first_score under these settings."""
    story, term, count, furniture, traits = (column.to_numpy() for column in stream.entries.columns)
    days, files = days_of(stream.stories["published"]), stream.stories["file_number"].to_numpy()
    nothing = pa.nulls(len(days), pa.string())
    about = stream.stories.append_column("headline", nothing)
    counts, holders = np.zeros((2, term.max(initial=0) + 1), np.int64)
    total = 0
    with in_memory(settings) as store:
        for batch, (start, end) in enumerate(cut(days, np.zeros_like(days), files, settings), 1):
            own = slice(*np.searchsorted(story, [start, end]))
            np.add.at(counts, term[own], count[own])
            in_window = np.bincount(term[own][traits[own] & ECHO == 0], minlength=len(holders))
            holders += in_window
            total += int(count[own].sum())
            entries = story[own].astype(np.int64) - start, term[own], count[own], furniture[own], traits[own]
            background = (
                counts[term[own]] / max(total, 1),
                rarity(end, holders[term[own]], end - start, in_window[term[own]]),
            )
            window = Window(np.arange(start, end) + 1, days[start:end], *entries, *background)
            with store.transaction():
                if settings.topic_model == "pooled":
                    store.append("term_counts", stream.entries[own].set_column(0, "version", [story[own] + 1]))
                place(store, settings, batch, window, about[start:end])
        return store.run("research/stories")
