"""What a topic model decides of a window."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Columns, Floats, Ints

RUNNERS_UP = 3  # the topics kept for each story, beside the one that it joined


@dataclass(frozen=True)
class Links(Columns):
    """Pairs of topics, with the chance that stories of theirs in different languages are on one event. Best first."""

    a: Ints
    b: Ints
    chance: Floats


@dataclass
class Decision:
    """For each new story. Topics are numbered as in the database, and NaN stands for null."""

    topic: Ints
    score: Floats
    first_score: Floats
    last_topic: int  # the last id given
    typicality: Floats
    centrality: Floats
    merged: dict[int, int] = field(default_factory=dict)  # known topics, and those that took them in
    rows: dict[str, pa.Table] = field(default_factory=dict)  # for the tables moves, runners_up and similarities

    @classmethod
    def blank(cls, size: int, last_topic: int) -> Decision:
        return cls(np.full(size, -1), np.full(size, np.nan), np.ones(size), last_topic, *np.zeros((2, size)))

    def record_moves(self, story: Ints, left: Ints, joined: Ints, is_seed: Bools) -> None:
        if len(story):
            reason = np.where(is_seed, "seed", "switch")
            self.rows["moves"] = pa.table({"story": story, "from_topic": left, "to_topic": joined, "reason": reason})


def opens_topic(topic: Ints, last_known: int) -> Bools:
    """Whether each story is the first of its topic."""
    first = np.zeros(len(topic), bool)
    first[np.unique(topic, return_index=True)[1]] = True
    return first & (topic > last_known)
