"""Where each sentence of a window goes: its story, topic and position, once revisions are taken into account."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.storage.store import Store
from tdtdb.text.sentences import Sentences


@dataclass(frozen=True)
class Placement:
    """One value for each sentence, but for `topics`."""

    topics: pa.Array  # the distinct topics of the window
    topic: Ints  # an index into `topics`
    story: Ints
    position: Ints
    is_new: Bools  # gets a row: false in a stale text, and where a revision keeps a sentence
    superseded: Bools  # dropped by a revision of this same window
    in_copy: Bools
    in_revision: Bools

    @property
    def name(self) -> Ints:
        """The story and the position as one number."""
        return self.story.astype(np.int64) << 32 | self.position


def place(store: Store, sentences: Sentences, placed: pa.Table) -> Placement:
    """Also marks the stored sentences that the window's revisions drop or bring back."""
    owner = sentences.owner
    topics = placed["topic"].combine_chunks().dictionary_encode()
    kind = placed["kind"].to_numpy()
    placement = Placement(
        topics=topics.dictionary,
        topic=topics.indices.to_numpy()[owner].astype(np.int64),
        story=placed["story"].to_numpy()[owner],
        position=sentences.place.copy(),
        is_new=(kind == "new")[owner],
        superseded=np.zeros(len(owner), bool),
        in_copy=(pc.is_valid(placed["copy_of"]).to_numpy() & (kind == "new"))[owner],
        in_revision=(kind == "revision")[owner],
    )
    if (kind == "revision").any():
        _revise(store, sentences, placed["story"].to_numpy(), kind, placement)
    return placement


def _revise(store: Store, sentences: Sentences, stories: Ints, kind: np.ndarray, placement: Placement) -> None:
    revised = np.unique(stories[kind == "revision"])
    stored = store.rows("summaries/known_sentences", revised=pa.table({"story": revised}))
    known: dict[int, set[str]] = defaultdict(set)
    size: dict[int, int] = defaultdict(int)
    for row in stored:
        known[row["story"]].add(row["text"])
        size[row["story"]] = row["position"] + 1

    current: dict[int, set[str]] = {}
    added: list[tuple[int, int, str]] = []
    starts = np.searchsorted(sentences.owner, np.arange(len(stories) + 1))
    for version in np.flatnonzero(np.isin(stories, revised) & (kind != "stale")):
        story, start = int(stories[version]), starts[version]
        texts = sentences.text[start : starts[version + 1]].to_pylist()
        for at, text in enumerate(texts, start):
            if placement.is_new[at] or text not in known[story]:
                placement.is_new[at], placement.position[at] = True, size[story]
                size[story] += 1
                added.append((at, story, text))
        current[story] = set(texts)
        known[story] |= current[story]

    for at, story, text in added:
        placement.superseded[at] = text not in current[story]
    changes = [
        {"story": row["story"], "position": row["position"], "superseded": not row["superseded"]}
        for row in stored
        if row["superseded"] == (row["text"] in current[row["story"]])
    ]
    if changes:
        store.run("summaries/supersede", changes=pa.Table.from_pylist(changes))
