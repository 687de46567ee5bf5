"""Why a story went where it did, and whether two stories are on one event."""

from dataclasses import dataclass
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.placing import reason_for
from tdtdb.queries.translations import translations
from tdtdb.results import Result
from tdtdb.storage.store import Store
from tdtdb.text.languages import ENGLISH
from tdtdb.text.words import words_by_stem
from tdtdb.topics.language_models import F_ONE, G_ONE, W_ONE

_TERMS = 10
_ALIKE = 0.6  # the cosine from which two stories are on one event even in two topics, as when one had frozen


@dataclass(frozen=True)
class Explanation(Result):
    story: str
    title: str
    published: datetime
    topic: str
    label: str
    reason: str  # why it is there, in words
    score: float | None
    threshold: float
    is_first: bool
    copy_of: str | None
    compared_with: str | None  # the topic that `terms` refers to: its own, or the runner-up if it was alone
    runners_up: pa.Table
    terms: pa.Table
    translations: pa.Table  # the same, with that topic's stories in other languages
    moves: pa.Table
    sentences: pa.Table


@dataclass(frozen=True)
class Link(Result):
    a: str
    b: str
    score: float  # the two-way likelihood ratio
    same_event: bool
    same_topic: bool
    terms: pa.Table
    translations: pa.Table  # in place of those, if the two differ in language


def explain(store: Store, story: int) -> Explanation:
    [about] = store.rows("queries/story", story=story)
    runners_up = store.run("queries/runners_up", story=story, topic=about["topic"])
    compared_with, others = None, pa.table({"story": pa.array([], pa.int32())})
    for topic in [about["topic"], *runners_up["topic"].to_pylist()[:1]]:
        if not len(others) and len(others := store.run("queries/companions", story=story, topic=topic)):
            compared_with = topic
    settings, moves = store.settings(), store.run("queries/moves", story=story)
    terms, translated = _shared_terms(store, story, others), translations(store, story, others)
    is_linked = compared_with == about["topic"] and len(translated) > 0 and not len(terms)
    return Explanation(
        **about,
        reason=reason_for(about, runners_up.to_pylist(), moves.to_pylist(), settings, is_linked),
        threshold=settings.threshold,
        compared_with=compared_with,
        runners_up=runners_up,
        terms=terms.drop_columns("cosine")[:_TERMS],
        translations=translated[:_TERMS],
        moves=moves,
        sentences=store.run("queries/sentences", story=story),
    )


def link(store: Store, a: int, b: int) -> Link:
    """The paper's threshold decides, or else the learned decision as it stands in the topics."""
    settings, (one, other) = store.settings(), (store.rows("queries/linked", story=story)[0] for story in (a, b))
    terms = _shared_terms(store, a, pa.table({"story": [b]}))
    ratio, cosine = (pc.sum(terms[name], min_count=0).as_py() for name in ("contribution", "cosine"))
    score, same_topic = ratio + (one["k"] + other["k"]) / G_ONE, one["topic"] == other["topic"]
    same_event = (same_topic or cosine >= _ALIKE) if settings.topic_model == "learned" else score > settings.threshold
    shown = terms.drop_columns("cosine")[:_TERMS], translations(store, a, pa.table({"story": [b]}))[:_TERMS]
    return Link(one["id"], other["id"], score, same_event, same_topic, *shown)


def _shared_terms(store: Store, story: int, others: pa.Table) -> pa.Table:
    [first], size = store.rows("queries/first_text", story=story), max(1, len(others))
    words = words_by_stem(first["text"], first["language"] or ENGLISH)
    written = pa.table({"stem": pa.array(words, pa.string()), "word": pa.array(words.values(), pa.string())})
    units = {"ratio": F_ONE * G_ONE * size, "cosine": W_ONE**2 * size}
    return store.run("queries/shared_terms", story=story, others=others, written=written, **units)
