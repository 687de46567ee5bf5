"""Where each sentence of a window goes: its story, topic and position, once revisions are taken into account."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Columns, Ints
from tdtdb.text.languages import sides_of
from tdtdb.text.sentences import Sentences


@dataclass(frozen=True)
class Placed(Columns):
    """Each version of a window."""

    story: Ints
    topic: Ints
    language: Ints
    day: Ints
    is_new: Bools
    is_revision: Bools
    is_copy: Bools


@dataclass(frozen=True)
class Placement:
    """One value for each sentence, but for `topics` and `languages`."""

    topics: Ints  # the topics of the window, once for each of their languages,
    languages: Ints  # which these are
    topic: Ints  # an index into `topics`
    story: Ints
    day: Ints
    position: Ints
    is_new: Bools  # gets a row: false in a stale text, and where a revision keeps a sentence
    superseded: Bools  # dropped by a revision of this same window
    in_copy: Bools
    in_revision: Bools


def place(sentences: Sentences, placed: Placed, known: dict[int, list[str | None]]) -> tuple[Placement, pa.Table]:
    """`known` has the sentences so far of each story that is revised, now or later, and gets the window's.
    One that a revision dropped is None there, so that it is judged anew if it comes back.

    Also gives, for every sentence of the stories revised now, whether it is superseded.
    """
    of = placed[sentences.owner]
    _, first, topic = np.unique(sides_of(placed.topic, placed.language), return_index=True, return_inverse=True)
    position, is_new, superseded = sentences.place.copy(), of.is_new.copy(), np.zeros(len(of), bool)
    for version in np.flatnonzero(placed.is_new | placed.is_revision).tolist() if known else ():
        if (story := int(placed.story[version])) in known:
            start, end = sentences.owner.searchsorted([version, version + 1]).tolist()
            texts, earlier = sentences.text[start:end].to_pylist(), set(known[story])
            for at, text in enumerate(texts, start):
                if text not in earlier:
                    is_new[at], position[at] = True, len(known[story])
                    known[story].append(text)
            current = set(texts)
            known[story] = [text if text in current else None for text in known[story]]
    for at in np.flatnonzero(is_new & np.isin(of.story, list(known))).tolist() if known else ():
        superseded[at] = known[of.story[at]][position[at]] is None
    dropped = [
        {"story": story, "position": at, "superseded": text is None}
        for story in set(placed.story[placed.is_revision].tolist())
        for at, text in enumerate(known[story])
    ]
    about = of.story, of.day, position, is_new, superseded, of.is_copy, of.is_revision
    return Placement(placed.topic[first], placed.language[first], topic[sentences.owner], *about), pa.Table.from_pylist(
        dropped
    )
