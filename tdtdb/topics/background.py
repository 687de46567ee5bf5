"""The vocabulary and the background, as far as they are needed. Each language has its own."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Columns, Floats, Ints
from tdtdb.text.counts import DUPLICATED, Entries
from tdtdb.text.languages import ENGLISH, Commonness, number_of

# Stories on other things that a young database is taken to lack, so that its one event's terms are rare. They are more
# in a language whose usual terms are known, and hold those.
_UNSEEN, _UNSEEN_KNOWN = 30, 1000
_COMMON = 1.0  # the rarity of a common word, at most
_SMALL_WINDOW = 200  # stories; all of so few may well be on one event


@dataclass(frozen=True)
class Terms(Columns):
    """As in `_store.terms`. The number is 0 until a story has been counted with the term."""

    term: Ints
    count: Ints
    stories: Ints


@dataclass
class Background:
    codes: list[str] = field(default_factory=list)  # number the languages,
    tokens: Ints = field(default_factory=lambda: np.zeros(0, int))  # and these are totals for each
    stories: Ints = field(default_factory=lambda: np.zeros(0, int))
    last_term: int = 0
    names: pa.Array = field(default_factory=lambda: pa.array([], pa.string()))  # as in `Counts.terms`
    terms: Terms = field(default_factory=Terms.none)  # a row for each of `names`
    language: Ints = field(default_factory=lambda: np.zeros(0, int))  # of each row

    @classmethod
    def of(cls, totals: list[dict[str, Any]]) -> Background:
        """From the rows of sql/loading/totals.sql."""
        tokens, stories, last = (
            np.array([row[key] for row in totals], int) for key in ("tokens", "stories", "last_term")
        )
        return cls([row["language"] for row in totals], tokens, stories, int(last.max(initial=0)))

    def numbers_of(self, codes: pa.Array) -> Ints:
        if new := [code for code in codes.unique().to_pylist() if code not in self.codes]:
            self.codes += new
            self.tokens, self.stories = (np.pad(totals, (0, len(new))) for totals in (self.tokens, self.stories))
        return pc.index_in(codes, pa.array(self.codes, pa.string())).to_numpy()

    def rows_of(self, names: pa.Array, stored: pa.Table | None = None) -> Ints:
        """Where these distinct terms are in `terms`. Those not yet there start as `stored` has them, or at nothing."""
        rows, found = np.full(len(names), -1), pc.index_in(self.names, names)  # this way round, it hashes the fewer
        rows[found.drop_null()] = np.flatnonzero(found.is_valid())
        missing = np.flatnonzero(rows < 0)
        rows[missing] = len(self.names) + np.arange(len(missing))
        added, more = names.take(missing), np.zeros((3, len(missing)), np.int64)
        if stored:
            at = pc.index_in(stored["name"], added)
            more[:, at.drop_null()] = stored.filter(at.is_valid()).select(["term", "count", "stories"]).columns
        self.names, self.terms = pa.concat_arrays([self.names, added]), self.terms.followed_by(Terms(*more))
        self.language = np.append(self.language, self.numbers_of(pc.utf8_slice_codeunits(added, 0, 2)))
        return rows

    def add(self, rows: Ints, counted: Terms) -> Ints:
        """Count more of the terms in these rows. Gives the places of those that were new."""
        terms, new = self.terms, np.flatnonzero(self.terms.term[rows] == 0)
        terms.term[rows[new]] = self.last_term + 1 + np.arange(len(new))
        terms.count[rows] += counted.count
        terms.stories[rows] += counted.stories
        self.tokens += np.bincount(self.language[rows], counted.count, len(self.codes)).astype(int)
        self.last_term += len(new)
        return new

    def per_language(self, languages: Ints) -> Ints:
        return np.bincount(languages, minlength=len(self.codes))

    def precedence(self) -> dict[int, int]:
        """The rank of each language that has stories, by its number: the more stories the higher, and else English."""
        held = [
            (stories, code == ENGLISH, code)
            for code, stories in zip(self.codes, self.stories.tolist(), strict=True)
            if stories
        ]
        return {number_of(code): rank for rank, (*_, code) in enumerate(sorted(held))}

    def chance(self, rows: Ints) -> Floats:
        """P(term | B)."""
        return self.terms.count[rows] / np.maximum(self.tokens, 1)[self.language[rows]]

    def rarity(self, rows: Ints, known: Commonness, languages: Ints, in_window: Ints) -> Floats:
        """The inverse story frequency, less for a term in most of a large window. `languages` are of its stories."""
        window, stories = (totals[self.language[rows]] for totals in (self.per_language(languages), self.stories))
        unseen = np.where(np.isnan(known.share), _UNSEEN, _UNSEEN_KNOWN)
        holders = self.terms.stories[rows] + unseen * np.nan_to_num(known.share)
        inverse = np.log((stories + window + unseen) / (holders + 0.5))
        return np.where(known.is_common, np.minimum(inverse, _COMMON), inverse) * (
            1 - in_window / (window + _SMALL_WINDOW)
        )


def split_terms(names: pa.Array) -> dict[str, pa.Array]:
    """The columns `language` and `stem` of `_store.terms`."""
    return {"language": pc.utf8_slice_codeunits(names, 0, 2), "stem": pc.utf8_slice_codeunits(names, 3)}


def summed(entries: Entries, sign: int = 1) -> Terms:
    """Each term of these entries, in order, with its count and its stories. Near-duplicates count as one story."""
    counts = np.bincount(entries.term, entries.count).astype(np.int64)
    stories = np.bincount(entries.term[entries.traits & DUPLICATED == 0], minlength=len(counts))
    term = np.flatnonzero(counts)
    return Terms(term, sign * counts[term], sign * stories[term])
