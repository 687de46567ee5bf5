"""The people, places and organisations in some stories."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.trends import rising_names, with_figures
from tdtdb.storage.store import Store


def names(store: Store, wanted: Filter, trending: bool) -> pa.Table:
    """Those in the most stories first, or those that are rising."""
    chosen = chosen_stories(store, wanted)
    found = store.run("queries/names", chosen=chosen)
    if not trending:
        return found
    rising = rising_names(store, chosen_stories(store, wanted.without_dates()), wanted.until)
    rising = rising.filter(pc.is_in(rising["id"], found["name"]))
    return with_figures(found.take(pc.index_in(rising["id"], found["name"])), rising)


def main_names(store: Store, stories: pa.Table, most: int, also: Sequence[str] = ()) -> pa.Table:
    """For each `part` of these stories, given by their `story` numbers."""
    return store.run("queries/main_names", stories=stories.select(["story", "part"]), most=most, also=list(also))
