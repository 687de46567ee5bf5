"""Transcripts whose stories are known: broadcasts, and written news joined end to end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from tdtdb.arrays import Ints
from tdtdb.text.sentences import split
from training.streams import file_in, stories_in

_STORIES = (1, 1, 1, 3, 8, 15, 25)  # in a made-up transcript
_SENTENCES = (3, 6, 12, 30)  # the most that its stories keep
_ALONE = 60  # and the most that a lone story keeps


@dataclass(frozen=True)
class Transcript:
    language: str
    sentences: list[str]
    starts: list[int]
    is_broadcast: bool = False

    @classmethod
    def of(cls, language: str, stories: list[list[str]], is_broadcast: bool = False) -> Transcript:
        starts = list(accumulate(map(len, stories[:-1]), initial=0))
        return cls(language, [sentence for story in stories for sentence in story], starts, is_broadcast)

    @property
    def stories(self) -> list[list[str]]:
        return [self.sentences[start:end] for start, end in pairwise([*self.starts, len(self.sentences)])]


def broadcasts_in(folder: Path) -> list[Transcript]:
    """From the columns language, sentences and starts."""
    rows = pq.read_table(file_in(folder, "broadcasts")).to_pylist()
    return [Transcript(row["language"], row["sentences"], row["starts"], is_broadcast=True) for row in rows]


def folds_of(transcripts: list[Transcript], count: int) -> Ints:
    """Runs of consecutive transcripts of each kind, since neighbours are often of one programme, on the same news."""
    kinds, folds = (
        np.array([f"{one.language} {one.is_broadcast}" for one in transcripts]),
        np.zeros(len(transcripts), int),
    )
    for own in (np.flatnonzero(kinds == kind) for kind in set(kinds)):
        folds[own] = np.arange(len(own)) * count // len(own)
    return folds


def joined_in(folder: Path, most: int, random: np.random.Generator) -> list[Transcript]:
    """Up to so many stories of a stream, at random, without their titles."""
    stories = stories_in(folder)
    rows = stories.take(random.permutation(len(stories))[:most]).select(["language", "text"]).to_pylist()
    return [
        transcript
        for code in sorted({row["language"] for row in rows})
        for transcript in _joined(
            (split(row["text"] or "", code) for row in rows if row["language"] == code), code, random
        )
    ]


def _joined(stories: Iterable[list[str]], code: str, random: np.random.Generator) -> Iterator[Transcript]:
    rest = filter(None, stories)
    while some := list(islice(rest, random.choice(_STORIES))):
        most = random.choice(_SENTENCES) if len(some) > 1 else _ALONE
        yield Transcript.of(code, [story[: random.integers(most // 3, most + 1)] for story in some])
