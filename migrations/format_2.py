"""The part of format 2 that needs Python: reading stored values as an ingest now reads them."""

import json
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb import inputs
from tdtdb.errors import UsageError
from tdtdb.inputs import credentials
from tdtdb.intake.identity import identified
from tdtdb.queries.filters import Filter
from tdtdb.queries.unread import reader_name
from tdtdb.storage.store import Store

_ROWS = 2000  # versions at once
_FILLER = {"title": "-", "published": "2000-01-01"}  # without which a row is rejected
_LINKS = ("id", "source", "url")


def upgrade(store: Store) -> None:
    _rename_readers(store)
    _clean_rejects(store)
    for first in range(0, store.rows("upgrade/last_version")[0]["version"] + 1, _ROWS):
        if stored := store.rows("upgrade/versions", first=first, last=first + _ROWS - 1):
            store.run("upgrade/set_versions", again=_read_again(stored))


def _rename_readers(store: Store) -> None:
    old, new = store.connection.table("_store.readers").to_arrow_table()["reader"].to_pylist(), []
    for since, until, search, where, topic in map(json.loads, old):
        try:
            new.append(reader_name(Filter(since, until, search, where), topic))
        except UsageError:  # the search is no query now, so this reader cannot come again
            new.append(json.dumps([since, until, search, where, topic]))
    if old:
        store.run("upgrade/rename_readers", names=pa.table({"old": old, "new": new}))


def _clean_rejects(store: Store) -> None:
    rows = [row | {"clean": credentials.text_without(row["raw"])} for row in store.rows("upgrade/rejects")]
    if changed := [row for row in rows if row["clean"] != row["raw"]]:
        store.run("upgrade/set_rejects", cleaned=pa.Table.from_pylist(changed))


def _read_again(stored: list[dict[str, Any]]) -> pa.Table:
    """Each version's `updated` and image, its links and `extra` without credentials, and its link's hashes."""
    extras = [json.loads(row["extra"] or "{}") for row in stored]
    dated = _read([extra | _FILLER | {"url": row["url"]} for extra, row in zip(extras, stored, strict=True)])
    linked = _read([_FILLER | {f: row[f] for f in _LINKS} for row in stored])
    own = pa.Table.from_pylist(stored, inputs.SCHEMA)
    for name in (*_LINKS, "address"):
        own = own.set_column(own.column_names.index(name), name, linked[name])
    found = dated.take(pc.index_in(pa.array(range(1, len(stored) + 1)), dated["line"].combine_chunks()))
    clean = [json.dumps(extra, ensure_ascii=False) if extra else None for extra in map(credentials.without, extras)]
    hashes = identified(own, pa.nulls(len(own))).select(["fingerprint", "id_hash", "address_hash", "source", "url"])
    return pa.table(
        {
            "version": [row["version"] for row in stored],
            **{name: hashes[name] for name in hashes.column_names},
            "given_id": own["id"],
            "has_secret_column": list(map(credentials.any_secret, extras)),
            "updated": found["updated"],
            "image": found["image"],
            "extra": pa.array(clean, pa.string()),
        }
    )


def _read(rows: list[dict[str, Any]]) -> pa.Table:
    batches = inputs.read(inputs.Source("<stored>", rows=rows), inputs.ReadOptions(columns={"date": "published"}))
    return pa.concat_tables(batch.stories for batch in batches)
