"""The two steps that summarise a window: one without the database, one inside its transaction."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tdtdb.arrays import Ints
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.summaries import paper
from tdtdb.summaries.placement import Placement, place
from tdtdb.summaries.reasons import NONE, WORDING, Reason, Verdicts
from tdtdb.text.sentences import Sentences, split_stories


@dataclass(frozen=True)
class Prepared:
    sentences: Sentences
    flaws: Ints


def prepare(versions: pa.Table, settings: Settings) -> Prepared:
    """All that can be known of a window's sentences from its texts alone."""
    sentences = split_stories(versions)
    return Prepared(sentences, np.full(len(sentences), NONE))


def summarise(store: Store, settings: Settings, batch: int, prepared: Prepared, placed: pa.Table) -> None:
    """Score and store the window's sentences. `placed` gives the story, topic, copy_of and kind of each version."""
    if len(placed):
        placement = place(store, prepared.sentences, placed)
        verdicts = paper.decide(store, settings, prepared.sentences, prepared.flaws, placement)
        store.append("sentences", _rows(batch, prepared.sentences, placement, verdicts))


def _rows(batch: int, sentences: Sentences, placement: Placement, verdicts: Verdicts) -> pa.Table:
    unrepeated = verdicts.repeats == NONE
    rows = {
        "story": placement.story,
        "position": placement.position,
        "batch": np.full(len(sentences), batch, np.int32),
        "text": sentences.text,
        "useful": verdicts.useful,
        "novel": verdicts.novel,
        "score": verdicts.score,
        "selected": verdicts.reason < Reason.ADDS_TOO_LITTLE,
        "superseded": placement.superseded,
        "reason": pa.array(WORDING).take(verdicts.reason),
        "repeats_story": pa.array(verdicts.repeats >> 32, mask=unrepeated),
        "repeats_position": pa.array(verdicts.repeats & 0xFFFFFFFF, mask=unrepeated),
        "event": pa.array(verdicts.event, mask=verdicts.event == NONE),
    }
    return pa.table(rows) if placement.is_new.all() else pa.table(rows).filter(placement.is_new)
