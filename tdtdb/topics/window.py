"""A window as the topic models see it, and what they decide of it."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Floats, Ints

RUNNERS_UP = 3  # the topics kept for each story, beside the one that it joined

Move = tuple[int, int, int, str]  # the story's place in the window, the topics that it left and joined, and why


@dataclass(frozen=True)
class Window:
    """New stories, and one entry for each term of each, in order of story. The background already holds them."""

    stories: Ints  # their numbers in the database, rising
    days: Ints
    owner: Ints  # for each entry, the story's place in `stories`
    term: Ints
    count: Ints
    furniture: Ints
    traits: Ints
    background: Floats  # for each entry, P(term | B)
    rarity: Floats  # for each entry, the term's inverse story frequency

    def __len__(self) -> int:
        return len(self.stories)


@dataclass
class Decision:
    """For each story of a window. Topics are numbered as in the database; NaN and -1 stand for null."""

    topic: Ints
    score: Floats
    first_score: Floats
    last_topic: int  # the last id given
    typicality: Floats
    centrality: Floats
    copy_of: Ints
    moves: list[Move] = field(default_factory=list)
    merged: dict[int, int] = field(default_factory=dict)  # known topics, and those that took them in
    profile: pa.Array | None = None
    signature: pa.Array | None = None
    runners_up: pa.Table | None = None  # story, topic, score
    similarities: pa.Table | None = None  # a, b, score

    @classmethod
    def blank(cls, size: int, last_topic: int) -> "Decision":
        none, zero = np.full(size, -1), np.zeros(size)
        return cls(none, np.full(size, np.nan), np.ones(size), last_topic, zero, zero.copy(), none.copy())


def opens_topic(topic: Ints, known: Bools) -> Bools:
    """Whether each story is the first of its topic, given which stories' topics were known before."""
    first = np.zeros(len(topic), bool)
    first[np.unique(topic, return_index=True)[1]] = True
    return first & ~known
