"""Filters that are saved under a name."""

import pyarrow as pa

from tdtdb.cells import one_line
from tdtdb.errors import TdtdbError, UsageError, require_text
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.queries.unread import watchlist_reader
from tdtdb.storage.store import Store

LONGEST_NAME = 80  # characters


def listed(store: Store) -> pa.Table:
    return store.connection.view("watchlists").to_arrow_table()


def saved(store: Store, name: str) -> dict[str, str]:
    """Its name as it was saved, its search and its condition."""
    if found := _named(store, name):
        return found
    names = ", ".join(map(repr, listed(store)["name"].to_pylist()))
    advice = f"there are {names}" if names else "save one with `tdtdb watch DB NAME --search QUERY`"
    raise TdtdbError(f"there is no watchlist {name!r}; {advice}")


def checked(store: Store, name: str, search: str | None, where: str | None) -> dict[str, str | None]:
    """A watchlist as an edit would leave it. What is not given stays as it was, and what is given empty goes."""
    require_text(name)
    if not 0 < len(one_line(name)) <= LONGEST_NAME:
        raise UsageError(f"a watchlist needs a name of 1 to {LONGEST_NAME} characters")
    row: dict[str, str | None] = {"name": one_line(name), "search": None, "where": None}
    row |= _named(store, name) or {}
    row |= {key: text.strip() or None for key, text in {"search": search, "where": where}.items() if text is not None}
    if not (wanted := Filter(search=row["search"], where=row["where"])):
        raise UsageError("a watchlist needs --search or --where")
    chosen_stories(store, wanted, first=(1 << 31) - 1)  # of no story, but a mistake shows now and not in the morning
    return row


def save(store: Store, row: dict[str, str | None]) -> None:
    with store.transaction():
        store.run("watchlists/drop", name=row["name"])
        store.append("watchlists", pa.Table.from_pylist([row]))


def remove(store: Store, name: str) -> None:
    """Its place goes with it."""
    name = saved(store, name)["name"]
    with store.transaction():
        store.run("watchlists/drop", name=name)
        store.run("watchlists/drop_reader", gone=pa.table({"reader": [watchlist_reader(name)]}))


def _named(store: Store, name: str) -> dict[str, str] | None:
    rows = listed(store).to_pylist()
    return next((row for row in rows if row["name"].casefold() == one_line(name).casefold()), None)
