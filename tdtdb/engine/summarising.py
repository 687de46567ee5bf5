"""The second half of a step: which sentences of a window are told, once its stories have their topics."""

import numpy as np
import pyarrow as pa

from tdtdb.arrays import days_of
from tdtdb.engine.state import State
from tdtdb.engine.survey import Window
from tdtdb.summaries import paper as paper_summaries
from tdtdb.summaries.appraisal import appraise, looks_of
from tdtdb.summaries.layout import laid_out
from tdtdb.summaries.memory import gists_of
from tdtdb.summaries.placement import Placed, place
from tdtdb.summaries.retelling import without_retellings
from tdtdb.summaries.rows import sentence_rows
from tdtdb.summaries.selection import Selection


def summarise(state: State, window: Window, stories: pa.Table | None) -> dict[str, pa.Table]:
    """`stories` are the rows of its new stories, which get their appraisal."""
    reading, versions, is_copy = window.reading, window.versions, np.zeros(len(window.versions), bool)
    assert reading
    if window.graph:
        is_copy[versions.is_new] = window.graph.fresh.original != window.graph.fresh.story
    members, is_learned = state.of(versions.story), state.settings.useful == "learned"
    topic, language = members.topic, members.language * is_learned  # the paper's scorer takes a topic whole
    kinds = versions.is_new, versions.replaces > 0, is_copy
    placed = Placed(versions.story, topic, language, days_of(versions.published), *kinds)
    placement, superseded = place(reading.sentences, placed, state.revised)
    rows = {"superseded": superseded}
    reading, layout = laid_out(reading, window.passages, window.is_furniture)
    appraisal = appraise(state.sentence_model.editing, looks_of(reading, layout, topic))
    if stories:
        new = appraisal[versions.is_new]
        rows["stories"] = stories.append_column("news", [new.news]).append_column("opinion", [new.opinion])
    if not placement.is_new.any():
        return rows
    if is_learned:
        state.recall(placement.topics.tolist())
        gists = state.memory.recall(placement.topics, placement.languages)
        opinion = appraisal.opinion[reading.sentences.owner]
        verdicts = Selection(state.sentence_model, reading, layout, placement, gists, opinion).verdicts()
        topics, languages, rows["gists"] = gists_of(window.batch, reading, placement, verdicts.told)
        if len(window.precedence) > 1:
            verdicts = without_retellings(verdicts, reading, placement, state.memory, window.precedence)
        state.memory.add(topics, languages, rows["gists"])
    else:
        assert state.tables
        given = state.tables, state.settings, reading.sentences, reading.flaws, placement
        verdicts = paper_summaries.verdicts(*given, state.named(placement.topics), window.languages)
    return rows | {"sentences": sentence_rows(window.batch, reading.sentences, window.days, placement, verdicts)}
