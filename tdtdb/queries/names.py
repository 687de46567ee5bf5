"""The people, places and organisations in some stories."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.trends import rising_names, trend_stories, with_figures
from tdtdb.storage.store import Store


def names(store: Store, wanted: Filter, trending: bool) -> pa.Table:
    """Those in the most stories first, or those that are rising; these are counted over the trend's own days."""
    if not trending:
        return store.run("queries/names", chosen=chosen_stories(store, wanted))
    chosen = chosen_stories(store, replace(wanted, since=None))
    stories = trend_stories(store, chosen, wanted.until)
    found = store.run("queries/names", chosen=stories.filter(stories["is_chosen"]))
    rising = rising_names(store, stories)
    return with_figures(found.take(pc.index_in(rising["id"], found["name"])), rising)


def main_names(store: Store, stories: pa.Table, most: int, also: Sequence[str] = ()) -> pa.Table:
    """For each `part` of these stories, given by their `story` numbers."""
    return store.run("queries/main_names", stories=stories.select(["story", "part"]), most=most, also=list(also))
