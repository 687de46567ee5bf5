"""The vocabulary and the background, as far as they are needed."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Columns, Floats, Ints
from tdtdb.text.counts import DUPLICATED, Entries

_UNSEEN = 30  # stories on other things that a young database is taken to lack, so that its one event's terms are rare
_SMALL_WINDOW = 200  # stories; all of so few may well be on one event


@dataclass(frozen=True)
class Terms(Columns):
    """As in `_store.terms`. The number is 0 until a story has been counted with the term."""

    term: Ints
    count: Ints
    stories: Ints


@dataclass
class Background:
    tokens: int = 0
    stories: int = 0
    last_term: int = 0
    stems: pa.Array = field(default_factory=lambda: pa.array([], pa.string()))
    terms: Terms = field(default_factory=Terms.none)  # a row for each of `stems`

    def rows_of(self, stems: pa.Array, stored: pa.Table | None = None) -> Ints:
        """Where these distinct stems are in `terms`. Those not yet there start as `stored` has them, or at nothing."""
        rows, found = np.full(len(stems), -1), pc.index_in(self.stems, stems)  # this way round, it hashes the fewer
        rows[found.drop_null()] = np.flatnonzero(found.is_valid())
        missing = np.flatnonzero(rows < 0)
        rows[missing] = len(self.stems) + np.arange(len(missing))
        added, more = stems.take(missing), np.zeros((3, len(missing)), np.int64)
        if stored:
            at = pc.index_in(stored["stem"], added)
            more[:, at.drop_null()] = stored.filter(at.is_valid()).select(["term", "count", "stories"]).columns
        self.stems, self.terms = pa.concat_arrays([self.stems, added]), self.terms.followed_by(Terms(*more))
        return rows

    def add(self, rows: Ints, counted: Terms) -> Ints:
        """Count more of the terms in these rows. Gives the places of those that were new."""
        terms, new = self.terms, np.flatnonzero(self.terms.term[rows] == 0)
        terms.term[rows[new]] = self.last_term + 1 + np.arange(len(new))
        terms.count[rows] += counted.count
        terms.stories[rows] += counted.stories
        self.last_term, self.tokens = self.last_term + len(new), self.tokens + int(counted.count.sum())
        return new

    def rarity(self, rows: Ints, window: int, in_window: Ints) -> Floats:
        """The inverse story frequency, less for a term in most of a large window, as a new language's commonest are."""
        inverse = np.log((self.stories + window + _UNSEEN) / (self.terms.stories[rows] + 0.5))
        return inverse * (1 - in_window / (window + _SMALL_WINDOW))


def summed(entries: Entries, sign: int = 1) -> Terms:
    """Each term of these entries, in order, with its count and its stories. Near-duplicates count as one story."""
    counts = np.bincount(entries.term, entries.count).astype(np.int64)
    stories = np.bincount(entries.term[entries.traits & DUPLICATED == 0], minlength=len(counts))
    term = np.flatnonzero(counts)
    return Terms(term, sign * counts[term], sign * stories[term])
