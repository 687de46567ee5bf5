"""The topics and names that are rising against their own past."""

from datetime import datetime

import pyarrow as pa

from tdtdb.storage.store import Store


def trend_stories(store: Store, chosen: pa.Table, until: datetime | None) -> pa.Table:
    """Those over which a trend is counted, for the two functions below."""
    return store.run("trends/stories", chosen=chosen, until=until)


def rising_topics(store: Store, stories: pa.Table) -> pa.Table:
    """The rows of sql/trends/rising.sql, for the chosen stories."""
    held = stories.filter(stories["is_chosen"]).rename_columns({"topic": "id"})
    return store.run("trends/rising", stories=stories, held=held)


def rising_names(store: Store, stories: pa.Table) -> pa.Table:
    return store.run("trends/rising", stories=stories, held=store.run("trends/names", stories=stories))


def with_figures(rows: pa.Table, rising: pa.Table) -> pa.Table:
    """`rows` describe the first of `rising`, in their order."""
    for name in rising.column_names[1:]:
        rows = rows.append_column(name, rising[name][: len(rows)])
    return rows
