"""The two steps that summarise a window: one without the database, one inside its transaction."""

import numpy as np
import pyarrow as pa

from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.summaries import memory, paper
from tdtdb.summaries.model import shipped
from tdtdb.summaries.placement import Placement, place
from tdtdb.summaries.reading import Prepared, read
from tdtdb.summaries.reasons import NONE, WORDING, Verdicts
from tdtdb.summaries.selection import Selection
from tdtdb.text.sentences import Sentences


def prepare(versions: pa.Table, settings: Settings) -> Prepared:
    """All that can be known of a window's sentences from its texts alone. It is the same under any settings."""
    return read(versions)


def summarise(store: Store, settings: Settings, batch: int, prepared: Prepared, placed: pa.Table) -> None:
    """Score and store the window's sentences. `placed` gives the story, topic, copy_of and kind of each version."""
    placement = place(store, prepared.sentences, placed)
    if not placement.is_new.any():
        return
    if settings.useful == "learned":
        verdicts = Selection(shipped(), prepared, placement, memory.recall(store, batch, placement.topics)).decide()
        memory.remember(store, batch, memory.gists_of(prepared, placement, verdicts.told))
    else:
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
        "selected": verdicts.told,
        "superseded": placement.superseded,
        "reason": pa.array(WORDING).take(verdicts.reason),
        "repeats_story": pa.array(verdicts.repeats >> 32, mask=unrepeated),
        "repeats_position": pa.array(verdicts.repeats & 0xFFFFFFFF, mask=unrepeated),
        "event": pa.array(verdicts.event, mask=verdicts.event == NONE),
    }
    return pa.table(rows) if placement.is_new.all() else pa.table(rows).filter(placement.is_new)
