"""What forgotten stories did for their topics passes to the stories that stay, so that no news goes with them."""

import numpy as np
import pyarrow as pa

from tdtdb.engine.analysis import analyse
from tdtdb.storage.store import Store


def pass_on(store: Store, doomed: pa.Table) -> None:
    """To be run before their rows are deleted. No score changes."""
    store.run("maintenance/pass_on_stories", doomed=doomed)
    if len(heirs := store.run("maintenance/heirs", doomed=doomed)):
        store.run("maintenance/pass_on_sentences", heirs=heirs)
        if store.settings().useful == "learned":
            store.append("gists", _gists(heirs))


def _gists(told: pa.Table) -> pa.Table:
    """Each sentence is analysed as a story of one."""
    nothing = pa.nulls(len(told), pa.string())
    texts = pa.table({"title": told["text"], "text": nothing, "sentence_lengths": nothing, "batch": told["batch"]})
    reading = analyse(texts, summaries=True).reading
    assert reading
    terms = pa.ListArray.from_arrays(
        reading.sentence.searchsorted(np.arange(len(told) + 1)).astype(np.int32), reading.term
    )
    return told.select(["story", "position", "batch"]).append_column("terms", terms).append_column("day", told["day"])
