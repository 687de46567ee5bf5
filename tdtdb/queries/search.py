"""Which stories match a query, which of them are about it, and which of their sentences name it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Ints
from tdtdb.queries.phrases import PLAIN, UNMARKED, Spelling, spellings, without_accents
from tdtdb.queries.query import Phrase, Query, evaluate, phrases
from tdtdb.storage.store import Store
from tdtdb.text.counts import HEADLINE, LEAD
from tdtdb.text.tokens import tokenise

# A story is about a term that stands in its headline or lead, or comes so many times and is such a share of it.
PROMINENCE = {"fields": int(HEADLINE | LEAD), "times": 3, "share": 0.02}
_OPENING = 300  # the characters of a text in which a phrase counts as part of the lead


@dataclass
class _Held:
    """Of each story, for one spelling."""

    anywhere: Bools
    prominently: Bools


class Search:
    """`matches` and `is_about` are of each of the `stories`, which have the column story."""

    def __init__(self, store: Store, query: Query, stories: pa.Table) -> None:
        self._query, self._stories = query, stories["story"].combine_chunks()
        self._rows = store.run("search/stories", stories=stories.append_column("row", [np.arange(len(stories))]))
        codes = self._rows["language"].unique().to_pylist()
        self._ways = {
            phrase: [way for code in codes for way in spellings(phrase.text, code)] for phrase in phrases(query)
        }
        self._held = self._by_stems(store)
        self._ways = {phrase: [way for way in ways if way in self._held] for phrase, ways in self._ways.items()}
        may_match = self._judge(
            lambda way: self._held[way].anywhere, lambda way: self._held[way].anywhere & (way.pattern is None)
        )
        self._check_patterns(store, may_match)
        self.matches = may_match & self._judge(lambda way: self._held[way].anywhere)
        self.is_about = self.matches & self._judge(lambda way: self._held[way].prominently)

    def named_in(self, sentences: pa.Table) -> Bools:
        """Whether each holds what the query asks beyond the subject of its story. From the columns story and text."""
        row = pc.index_in(sentences["story"], self._stories).to_numpy()
        texts = sentences["text"].combine_chunks()
        tokens = tokenise(texts, languages=self._rows["language"].combine_chunks().take(row))
        owner, stems = tokens.owners(tokens.starts), tokens.stems.to_pylist()
        plain = pa.array([None if stem.isascii() else without_accents(stem) for stem in stems], pa.string())

        def holds(way: Spelling) -> Bools:
            found = self._held[way].anywhere[row]
            for stem, endings, word in way.stems if found.any() else ():
                is_stem = (
                    np.asarray(pc.equal(tokens.stems, stem))[tokens.term] & (tokens.endings & endings > 0)[tokens.word]
                )
                is_stem |= np.asarray(pc.is_in(plain, pa.array([stem, word])))[tokens.term]
                found &= _mask(owner[is_stem], len(row))
            if way.pattern and found.any():
                found[found] = np.asarray(pc.match_substring_regex(texts.filter(found), way.pattern))
            return found | (self._held[way].prominently[row] & ~self.is_about[row])

        return self.matches[row] & self._judge(holds, rows=row)

    def _judge(
        self,
        wanted: Callable[[Spelling], Bools],
        barred: Callable[[Spelling], Bools] | None = None,
        rows: Ints | slice = slice(None),
    ) -> Bools:
        """By default a negated phrase bars a story wherever it stands."""
        nowhere = np.zeros(len(self._rows), bool)[rows]

        def in_any_spelling(holds: Callable[[Spelling], Bools]) -> Callable[[Phrase], Bools]:
            return lambda phrase: np.any([nowhere, *map(holds, self._ways[phrase])], axis=0)

        barred = barred or (lambda way: self._held[way].anywhere[rows])
        return evaluate(self._query, in_any_spelling(wanted), in_any_spelling(barred))

    def _by_stems(self, store: Store) -> dict[Spelling, _Held]:
        """Without the spellings whose stems no story holds."""
        ways = list(dict.fromkeys(way for some in self._ways.values() for way in some))
        sought = [
            {"way": at, "language": way.language, "stem": stem, "endings": endings, "word": word}
            for at, way in enumerate(ways)
            for stem, endings, word in way.stems
        ]
        found, size, stems = {}, len(self._rows), [row["stem"] for row in sought]
        if sought and len(
            terms := store.run(
                "search/terms", sought=pa.Table.from_pylist(sought), stems=stems, unmarked=UNMARKED, plain=PLAIN
            )
        ):
            first = pc.min(self._rows["version"]).as_py()
            given = {"terms": terms, "numbers": terms["term"].to_pylist(), "stories": self._rows, "first": first}
            holders = store.run("search/holders", **given, **PROMINENCE)
            found = dict(
                zip(holders["way"].to_pylist(), zip(holders["rows"], holders["prominent"], strict=True), strict=True)
            )
        held = {}
        for at, way in enumerate(ways):
            if at in found:
                held[way] = _Held(*(_mask(rows.values.to_numpy(), size) for rows in found[at]))
            elif not way.stems:
                is_possible = np.asarray(pc.equal(self._rows["language"], way.language))
                held[way] = _Held(is_possible, is_possible.copy())
        return held

    def _check_patterns(self, store: Store, may_match: Bools) -> None:
        """Texts are slow to read, so only those are whose stems leave it open."""
        for way, held in self._held.items():
            if way.pattern and len(doubtful := self._rows.filter(held.anywhere & may_match)):
                found = store.run("search/pattern", stories=doubtful, pattern=way.pattern, opening=_OPENING)
                held.anywhere = _mask(found["row"].to_numpy(), len(may_match))
                held.prominently &= _mask(found["row"].filter(found["is_prominent"]).to_numpy(), len(may_match))


def _mask(rows: Ints, size: int) -> Bools:
    return np.bincount(rows, minlength=size) > 0
