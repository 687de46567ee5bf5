"""The third stage: the decisions of one window. Ingest, `tune` and both trainers make them with `step`."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.engine.state import Members, State
from tdtdb.engine.summarising import summarise
from tdtdb.engine.survey import Window
from tdtdb.topics import learned, paper
from tdtdb.topics.decision import Decision, opens_topic


@dataclass(frozen=True)
class Changes:
    """What a window does to the tables."""

    batch: int
    rows: dict[str, pa.Table]
    merged: dict[int, int]  # topics, and those that took them in
    joined: dict[str, str]  # the same of storylines
    last_topic: int


def step(state: State, window: Window) -> Changes:
    rows, merged, joined, versions = dict(window.rows), {}, {}, window.versions
    state.stems.newer += rows["new_terms"]["stem"].chunks
    if versions.is_new.any():
        decision = _assign(state, window)
        rows |= decision.rows | {"stories": _story_rows(state, window, decision)}
        _carry(state, window, decision)
        themes = window.live_themes(state.storylines.numbers_of(state.named(decision.topic)))
        merged, joined, rows["themes"] = decision.merged, state.storylines.add(themes), themes.to_arrow()
    if not versions.is_new.all():  # a revision changes a story's text and counts; its topic and its model stand
        revisions = versions.to_arrow().append_column("headline", window.headlines)
        rows["revisions"] = revisions.append_column("length", [window.lengths]).filter(~versions.is_new)
    if window.reading:
        rows |= summarise(state, window, rows.get("stories"))
    return Changes(window.batch, rows, merged, joined, state.last_topic)


def _assign(state: State, window: Window) -> Decision:
    settings, stories = state.settings, window.models.stories
    if graph := window.graph:
        live = state.of(graph.among.story[graph.rows[: graph.known]])
        known = live.topic, live.centrality, np.isin(live.topic, state.corrected)
        return learned.assign(settings, state.topic_model, graph, *known, state.last_topic, state.links)
    if not settings.topic_column:
        assert state.tables
        return paper.assign(state.tables, settings, window.counted, window.models, state.last_topic)
    topic = state.given.topic[state.given.story.searchsorted(stories)]
    decision = Decision.blank(len(stories), max(state.last_topic, int(topic.max())))
    decision.topic, decision.first_score = topic, opens_topic(topic, state.last_topic).astype(float)
    return decision


def _carry(state: State, window: Window, decision: Decision) -> None:
    if decision.merged:
        state.recall([*decision.merged, *decision.merged.values()])
        topics, targets = np.array(sorted(decision.merged.items())).T
        moved = np.isin(state.members.topic, topics)
        state.members.topic[moved] = targets[topics.searchsorted(state.members.topic[moved])]
        state.storylines.merge_topics(state.named(topics), state.named(targets))
        for topic, target in decision.merged.items():
            state.memory.merge(topic, target)
    centrality = decision.centrality.astype(np.float32)  # as it is stored
    state.members = state.members.followed_by(
        Members(window.models.stories, decision.topic, window.models.languages, centrality)
    )
    state.last_topic = decision.last_topic


def _story_rows(state: State, window: Window, decision: Decision) -> pa.Table:
    new, size = window.versions[window.versions.is_new], len(decision.topic)
    rows = {
        "story": new.story,
        "version": new.story,
        "batch": np.full(size, window.batch),
        "id": pa.array(new.id, pa.string()),
        "published": new.published,
        "headline": window.headlines.filter(window.versions.is_new),
        "language": window.languages.filter(window.versions.is_new),
        "length": window.lengths[window.versions.is_new],
        "k": window.models.k,
        "topic": state.named(decision.topic),
        "score": pa.array(decision.score, mask=np.isnan(decision.score)),
        "is_first": opens_topic(decision.topic, state.last_topic),
        "first_score": decision.first_score,
        "typicality": decision.typicality,
        "centrality": decision.centrality,
    }
    if window.graph:
        nodes = window.graph.fresh
        rows["copy_of"] = pa.array(nodes.original, mask=nodes.original == nodes.story)
        rows["profile"] = pa.FixedSizeListArray.from_arrays(nodes.profile.ravel(), nodes.profile.shape[1])
        rows["is_indexed"] = nodes.is_indexed
    return pa.table(rows)
