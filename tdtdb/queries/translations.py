"""The terms by which a story met stories in other languages."""

from collections import defaultdict
from operator import itemgetter
from typing import Any

import pyarrow as pa

from tdtdb.storage.store import Store
from tdtdb.text.counts import NAME
from tdtdb.text.languages import CHINESE
from tdtdb.text.words import words_by_stem
from tdtdb.translation.keys import GUESSED, MEANING, Bridge, Term, bridge_between, in_english

_SCHEMA = pa.schema({"term": pa.string(), "translation": pa.string(), "contribution": pa.float64()})
_SAME_WORD = 0.5  # the share of their keys from which two terms are shown as one word


def translations(store: Store, story: int, others: pa.Table) -> pa.Table:
    """Its words, each with its closest in those of `others`, and their part in the mean cosine. Greatest first."""
    found = store.rows("queries/stemmed_weights", story=story, others=others)
    met: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for other in found[1:]:
        bridge = bridge_between(found[0]["language"], other["language"])
        theirs = _terms_of(other, bridge)
        for one in _terms_of(found[0], bridge):
            for two in theirs:
                if (likeness := _likeness(one, two, bridge)) >= _SAME_WORD:
                    met[one.written][two.written] += one.weight * two.weight * likeness / (len(found) - 1)
    rows = [(word, *max(partners.items(), key=itemgetter(1))) for word, partners in met.items()]
    rows.sort(key=lambda row: (-row[2], row[0]))
    return pa.Table.from_pylist([dict(zip(_SCHEMA.names, row, strict=True)) for row in rows], _SCHEMA)


def _terms_of(story: dict[str, Any], bridge: Bridge) -> list[Term]:
    written = words_by_stem(story["text"], story["language"])
    terms = {term["stem"]: Term(**term, written=written.get(term["stem"], term["stem"])) for term in story["terms"]}
    return list(in_english(terms) if story["language"] == CHINESE and bridge == MEANING else terms.values())


def _likeness(one: Term, two: Term, bridge: Bridge) -> float:
    if (one.traits | two.traits) & GUESSED:
        return one.stem == two.stem and bool(one.traits & two.traits & NAME)
    a, b = bridge.keys_of(one.stem), bridge.keys_of(two.stem)
    return len(set(a) & set(b)) / max(len(a) * len(b), 1) ** 0.5
