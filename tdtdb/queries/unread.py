"""What each reader has read. A reader is a watchlist or a set of filters, so that one hides nothing from another."""

import json
import re
from dataclasses import dataclass

import pyarrow as pa

from tdtdb.queries.filters import Filter
from tdtdb.queries.query import canonical, parse
from tdtdb.storage.store import Store

_SQL_WORD = re.compile(r"""'(?:[^']|'')*'|\w+|[^\s"]""")


@dataclass(frozen=True)
class Place:
    """A reader has read all that the windows up to `read_through` told, and what `_store.delivered` lists."""

    reader: str | None
    read_through: int
    seen_through: int  # the last window when it last came; what later ones told is new to it


def reader_name(wanted: Filter, topic: str | None) -> str:
    """The same for filters that differ only in letter case, spacing, or the order of a search's parts."""
    search = wanted.search and canonical(parse(wanted.search))
    where = wanted.where and " ".join(w if w[0] == "'" else w.lower() for w in _SQL_WORD.findall(wanted.where))
    return json.dumps([wanted.since, wanted.until, search, where, topic], default=str)


def watchlist_reader(name: str) -> str:
    return json.dumps(["watchlist", name.casefold()])


def place_of(store: Store, reader: str) -> Place:
    return Place(reader, **store.rows("unread/place", reader=reader)[0])


def record(store: Store, place: Place, read: pa.Table) -> None:
    """Move a reader to this place, with the sentences in `read`, given by `story` and `position`."""
    with store.transaction():
        store.run("unread/record", place=pa.Table.from_pylist([vars(place)]), read=read)
