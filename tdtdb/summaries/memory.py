"""What the learned scorer remembers of each topic: the openings of its latest stories, and what it has told."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints, firsts, places
from tdtdb.storage.store import Store
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Prepared, read
from tdtdb.summaries.reasons import NONE, Reason

# These bound the cost of a sentence, however large its topic.
OPENING_TERMS = 150
RECALLED_TERMS = 8000  # of openings, in each topic
RECALLED_TOLD = 150  # sentences, in each topic
RECALLED_DAYS = 60  # before the topic's last story, however long ago that was


@dataclass(frozen=True)
class Gists:
    """Runs of terms, each a told sentence or a story's opening."""

    topic: Ints
    story: Ints
    position: Ints  # NONE for an opening
    gist: Ints  # with `term`, every token in reading order
    term: Ints


def recall(store: Store, batch: int, topics: pa.Array) -> Gists:
    window_topics = pa.table({"topic": topics})
    recent = store.run("summaries/recent_stories", window_topics=window_topics, batch=batch, days=RECALLED_DAYS)
    since = recent["batch"].to_numpy().min(initial=batch)
    limits = {"since": int(since), "most_terms": RECALLED_TERMS, "most_told": RECALLED_TOLD}
    found = store.run("summaries/recall", recent=recent, **limits)
    terms = found["terms"].combine_chunks()
    return Gists(
        topic=pc.index_in(found["topic"], topics).to_numpy().astype(np.int64),
        story=found["story"].to_numpy(),
        position=found["position"].fill_null(NONE).to_numpy(),
        gist=terms.value_parent_indices().to_numpy(),
        term=terms.flatten().to_numpy(),
    )


def witnesses(prepared: Prepared, placement: Placement) -> Bools:
    """The sentences that count as evidence of what a topic is on."""
    return placement.is_new & ~placement.in_copy & (prepared.flaws != Reason.PAGE_FURNITURE)


def gists_of(prepared: Prepared, placement: Placement, told: Bools) -> Gists:
    """What is to be remembered of a window."""
    sentence, owner = prepared.sentence, prepared.sentences.owner
    opening = np.flatnonzero(witnesses(prepared, placement)[sentence])
    opening = opening[places(owner[sentence[opening]]) < OPENING_TERMS]
    telling = np.flatnonzero(told[sentence])
    tokens = np.concatenate([opening, telling])
    starts = np.concatenate([firsts(owner[sentence[opening]]), len(opening) + firsts(sentence[telling])])
    first = sentence[tokens[starts]]
    position = np.where(starts < len(opening), NONE, placement.position[first])
    gist = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(tokens)))
    return Gists(placement.topic[first], placement.story[first], position, gist, prepared.term[tokens])


def remember(store: Store, batch: int, gists: Gists) -> None:
    size = len(gists.story)
    rows = {
        "story": gists.story,
        "position": pa.array(gists.position, mask=gists.position == NONE),
        "batch": np.full(size, batch),
        "terms": pa.ListArray.from_arrays(
            np.searchsorted(gists.gist, np.arange(size + 1)).astype(np.int32), gists.term
        ),
    }
    store.append("gists", pa.table(rows))


def told_gists(told: pa.Table) -> pa.Table:
    """The rows of `_store.gists` for sentences that are told after their window, from their place and `text`."""
    nothing = pa.nulls(len(told), pa.string())
    prepared = read(pa.table({"title": told["text"], "text": nothing, "sentence_lengths": nothing}))
    starts = np.searchsorted(prepared.sentence, np.arange(len(told) + 1)).astype(np.int32)
    terms = pa.ListArray.from_arrays(starts, prepared.term)
    return told.select(["story", "position", "batch"]).append_column("terms", terms)
