"""What the learned scorer remembers of each topic: the openings of its latest stories, and what it has told."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools, Ints, firsts, places
from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reading import Reading
from tdtdb.summaries.reasons import NONE, Reason

# These bound the cost of a sentence, however large its topic.
OPENING_TERMS = 150
RECALLED_TERMS = 8000  # of openings, in each topic
RECALLED_TOLD = 150  # sentences, in each topic
RECALLED_DAYS = 60  # before the topic's last story, however long ago that was


class Gist(NamedTuple):
    """The terms of a told sentence or of a story's opening, as in `_store.gists`."""

    batch: int
    story: int
    position: int  # NONE for an opening
    day: int
    terms: Ints


@dataclass(frozen=True)
class Gists:
    """Those that a window recalls."""

    topic: Ints
    story: Ints
    position: Ints
    day: Ints
    batch: Ints
    gist: Ints  # with `term`, every token in reading order
    term: Ints


class Memory(dict[int, dict[int, list[Gist]]]):
    """By topic and language, oldest first."""

    def add(self, topics: Ints, languages: Ints, rows: pa.Table) -> None:
        """Each topic's gists are in the order of their windows and stories."""
        terms = rows["terms"].combine_chunks()
        values, bounds = terms.values.to_numpy(), terms.offsets.to_pylist()
        about = (rows[name].fill_null(NONE).to_numpy().tolist() for name in Gist._fields[:-1])
        each = zip(topics.tolist(), languages.tolist(), bounds, bounds[1:], *about, strict=False)
        for topic, language, start, end, *fields in each:
            self.setdefault(topic, {}).setdefault(language, []).append(Gist._make((*fields, values[start:end])))

    def merge(self, topic: int, target: int) -> None:
        kept = self.setdefault(target, {})
        for language, gists in self.pop(topic, {}).items():
            kept[language] = sorted(kept.get(language, []) + gists, key=lambda gist: gist[:3])

    def told(self, topic: int) -> Iterator[tuple[int, Gist, Ints]]:
        """Its recalled sentences, each with its language, and with the opening of its story if that is recalled too."""
        for language, gists in sorted(self.get(topic, {}).items()):
            recalled = list(_latest(gists))
            openings = {gist.story: gist.terms for gist in recalled if gist.position == NONE}
            yield from ((language, of, openings.get(of.story, of.terms)) for of in recalled if of.position != NONE)

    def recall(self, topics: Ints, languages: Ints) -> Gists:
        own = (self.get(topic, {}).get(of) for topic, of in zip(topics.tolist(), languages.tolist(), strict=True))
        found = [(at, gist) for at, gists in enumerate(own) for gist in [*_latest(gists)][::-1]]
        about = [(at, gist.story, gist.position, gist.day, gist.batch, len(gist.terms)) for at, gist in found]
        topic, story, position, day, batch, sizes = np.array(about, int).reshape(-1, 6).T
        terms = np.concatenate([np.zeros(0, np.uint32), *(gist.terms for _, gist in found)])
        return Gists(topic, story, position, day, batch, np.arange(len(found)).repeat(sizes), terms)


def _latest(gists: list[Gist] | None) -> Iterator[Gist]:
    since, terms, told = max(gist.day for gist in gists) - RECALLED_DAYS if gists else 0, 0, 0
    for gist in (gist for gist in reversed(gists or ()) if gist.day >= since):
        if gist.position == NONE:
            if (terms := terms + len(gist.terms)) <= RECALLED_TERMS:
                yield gist
        elif (told := told + 1) <= RECALLED_TOLD:
            yield gist
        elif terms > RECALLED_TERMS:
            return


def witnesses(reading: Reading, placement: Placement) -> Bools:
    """The sentences that count as evidence of what a topic is on."""
    return placement.is_new & ~placement.in_copy & (reading.flaws != Reason.PAGE_FURNITURE)


def gists_of(batch: int, reading: Reading, placement: Placement, told: Bools) -> tuple[Ints, Ints, pa.Table]:
    """What is to be remembered of a window, as rows with their topics and languages."""
    sentence, owner = reading.sentence, reading.sentences.owner
    opening = np.flatnonzero(witnesses(reading, placement)[sentence])
    opening = opening[places(owner[sentence[opening]]) < OPENING_TERMS]
    telling = np.flatnonzero(told[sentence])
    tokens = np.concatenate([opening, telling])
    starts = np.concatenate([firsts(owner[sentence[opening]]), len(opening) + firsts(sentence[telling])])
    first, is_opening = sentence[tokens[starts]], starts < len(opening)
    rows = {
        "story": placement.story[first],
        "position": pa.array(placement.position[first], mask=is_opening),
        "batch": np.full(len(first), batch),
        "terms": pa.ListArray.from_arrays(np.append(starts, len(tokens)).astype(np.int32), reading.term[tokens]),
        "day": placement.day[first],
    }
    order = np.lexsort((placement.position[first], ~is_opening, placement.story[first]))
    side = placement.topic[first[order]]
    return placement.topics[side], placement.languages[side], pa.table(rows).take(order)
