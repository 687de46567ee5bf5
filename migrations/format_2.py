"""The part of format 2 that needs Python: reading stored values as an ingest now does."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb import inputs
from tdtdb.engine.committing import rows_of
from tdtdb.engine.recounting import surveyed_again
from tdtdb.engine.survey import Collection, Window
from tdtdb.errors import UsageError
from tdtdb.inputs import credentials
from tdtdb.intake.identity import identified
from tdtdb.queries.filters import Filter
from tdtdb.queries.unread import reader_name
from tdtdb.storage.store import Store
from tdtdb.storage.storylines import join_storylines
from tdtdb.storylines.linking import Live, Storylines
from tdtdb.text.days import days_spoken_of
from tdtdb.workers import workers

_ROWS = 2000  # versions at once
_FILLER = {"title": "-", "published": "2000-01-01"}  # without which a row is rejected
_LINKS = ("id", "source", "url")


def upgrade(store: Store) -> None:
    _rename_readers(store)
    _clean_rejects(store)
    for first in range(0, store.rows("upgrade/last_version")[0]["version"] + 1, _ROWS):
        if stored := store.rows("upgrade/versions", first=first, last=first + _ROWS - 1):
            store.run("upgrade/set_versions", again=_read_again(stored))
    if len(decided := store.run("recounting/versions")):
        with workers() as pool:
            _find_names_days_and_storylines(store, surveyed_again(store, pool, Collection(store.settings()), decided))


def _find_names_days_and_storylines(store: Store, stretches: Iterable[list[Window]]) -> None:
    storylines, joined = Storylines(), []
    for windows in stretches:
        store.append("names", rows_of("names", [window.rows for window in windows]), by_name=True)
        if not (windows := [window for window in windows if window.versions.is_new.any()]):
            continue
        stories = np.concatenate([window.models.stories for window in windows])
        span, themes = {"first": int(stories[0]), "last": int(stories[-1])}, []
        topics = storylines.numbers_of(store.run("upgrade/decided", **span)["topic"].combine_chunks())
        for window in windows:
            themes.append(window.live_themes(topics[stories.searchsorted(window.models.stories)]))
            joined.append(storylines.add(themes[-1]))
        store.append("themes", Live.followed_by(*themes).to_arrow(), by_name=True)
        languages = pa.concat_arrays([window.languages.filter(window.versions.is_new) for window in windows])
        text, published, story, sentence = (
            store.run("upgrade/sentences", **span).select(["text", "published", "story", "sentence"]).columns
        )
        days = days_spoken_of(text.combine_chunks(), published.to_numpy(), languages.take(stories.searchsorted(story)))
        store.run("upgrade/set_days", found=pa.table({"sentence": sentence, "day": days}))
    join_storylines(store, joined)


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
