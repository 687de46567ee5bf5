"""What forgotten stories did for their topics passes to the stories that stay, so that no news goes with them."""

import numpy as np
import pyarrow as pa

from tdtdb.engine.recounting import gist_terms
from tdtdb.storage.store import Store
from tdtdb.summaries.reasons import JUNK, SOUND


def pass_on(store: Store, doomed: pa.Table) -> None:
    """To be run before their rows are deleted. No score changes."""
    store.run("maintenance/pass_on_stories", doomed=doomed)
    tell(store, store.run("maintenance/heirs", doomed=doomed, sound=SOUND, junk=JUNK))


def tell(store: Store, heirs: pa.Table) -> None:
    """Tell sentences that were held back, each in the place of the one in its `old_` columns, if any."""
    if len(heirs):
        store.run("maintenance/pass_on_sentences", heirs=heirs)
        if store.settings().useful == "learned":
            store.append("gists", _gists(heirs))


def _gists(told: pa.Table) -> pa.Table:
    terms = gist_terms(told.append_column("is_opening", [np.zeros(len(told), bool)]))
    return told.select(["story", "position", "batch"]).append_column("terms", terms).append_column("day", told["day"])
