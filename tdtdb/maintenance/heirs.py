"""What forgotten stories did for their topics passes to the stories that stay, so that no news goes with them."""

import numpy as np
import pyarrow as pa

from tdtdb.engine.recounting import gist_terms
from tdtdb.storage.store import Store


def pass_on(store: Store, doomed: pa.Table) -> None:
    """To be run before their rows are deleted. No score changes."""
    store.run("maintenance/pass_on_stories", doomed=doomed)
    if len(heirs := store.run("maintenance/heirs", doomed=doomed)):
        store.run("maintenance/pass_on_sentences", heirs=heirs)
        if store.settings().useful == "learned":
            store.append("gists", _gists(heirs))


def _gists(told: pa.Table) -> pa.Table:
    terms = gist_terms(told.append_column("is_opening", [np.zeros(len(told), bool)]))
    return told.select(["story", "position", "batch"]).append_column("terms", terms).append_column("day", told["day"])
