"""Gives each new story of a window its topic, and writes the result."""

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Bools
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.topics import learned, paper
from tdtdb.topics.merging import merge_topics
from tdtdb.topics.weights import models_of
from tdtdb.topics.window import Decision, Window, opens_topic


def place(store: Store, settings: Settings, batch: int, window: Window, about: pa.Table) -> pa.Table:
    """The rows added to `_store.stories`. `about` has each story's id, published, headline and given topic."""
    models = models_of(window, settings)
    if settings.topic_column:
        decision = Decision.blank(len(window), 0)
        topics, is_first = _given_topics(store, about["topic"])
        decision.first_score = is_first.astype(float)
    else:
        [counter] = store.rows("topics/last_topic")
        decide = learned.decide if settings.topic_model == "learned" else paper.decide
        decision = decide(store, settings, window, models, counter["value"])
        topics = pa.array(decision.topic).cast(pa.string())
        is_first = opens_topic(decision.topic, decision.topic <= counter["value"])
        _write_reasons(store, window, decision)
    if decision.merged:
        merge_topics(store, {str(topic): str(target) for topic, target in decision.merged.items()}, "merge")
    store.append("weights", models.weights)
    stories = pa.table(
        {
            "story": window.stories.astype(np.int32),
            "version": window.stories,
            "batch": np.full(len(window), batch),
            **{name: about[name] for name in ("id", "published", "headline")},
            "length": np.bincount(window.owner, window.count, len(window)).astype(np.int32),
            "k": models.k,
            "topic": topics,
            "score": pa.array(decision.score, mask=np.isnan(decision.score)),
            "is_first": is_first,
            "first_score": decision.first_score,
            "copy_of": pa.array(decision.copy_of.astype(np.int32), mask=decision.copy_of < 0),
            "typicality": decision.typicality,
            "centrality": decision.centrality,
            "profile": decision.profile or pa.nulls(len(window)),
            "signature": decision.signature or pa.nulls(len(window)),
        }
    )
    store.append("stories", stories)
    return stories


def _given_topics(store: Store, names: pa.ChunkedArray) -> tuple[pa.Array, Bools]:
    found = store.run("topics/given", named=pa.table({"place": np.arange(len(names)), "topic": names}))
    topics = found["topic"].combine_chunks()
    return topics, opens_topic(topics.dictionary_encode().indices.to_numpy(), found["known"].to_numpy())


def _write_reasons(store: Store, window: Window, decision: Decision) -> None:
    store.run("topics/set_last_topic", value=decision.last_topic)
    store.run("topics/clear_similarities")
    store.append("similarities", decision.similarities)
    store.append("runners_up", decision.runners_up)
    if decision.moves:
        places, left, joined, reasons = zip(*decision.moves, strict=True)
        moves = {"story": window.stories[list(places)], "from": left, "to": joined, "reason": reasons}
        store.append("moves", pa.table(moves))
