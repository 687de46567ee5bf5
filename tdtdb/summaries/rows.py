"""The rows of `_store.sentences` for a window's verdicts."""

import numpy as np
import pyarrow as pa

from tdtdb.summaries.placement import Placement
from tdtdb.summaries.reasons import NONE, POSITIONS, WORDING, Verdicts
from tdtdb.text.sentences import Sentences


def sentence_rows(
    batch: int, sentences: Sentences, days: pa.Array, placement: Placement, verdicts: Verdicts
) -> pa.Table:
    unrepeated, (story, position) = verdicts.repeats == NONE, np.divmod(verdicts.repeats, POSITIONS)
    rows = {
        "story": placement.story,
        "position": placement.position,
        "batch": np.full(len(sentences), batch, np.int32),
        "text": sentences.text,
        "day": days,
        "useful": verdicts.useful,
        "novel": verdicts.novel,
        "score": verdicts.score,
        "selected": verdicts.told,
        "superseded": placement.superseded,
        "reason": pa.array(WORDING).take(verdicts.reason),
        "repeats_story": pa.array(story, mask=unrepeated),
        "repeats_position": pa.array(position, mask=unrepeated),
        "event": pa.array(verdicts.event, mask=verdicts.event == NONE),
    }
    return pa.table(rows) if placement.is_new.all() else pa.table(rows).filter(placement.is_new)
