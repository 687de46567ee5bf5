"""Knows a row again when another reading of its file, as with `--column`, fills a field that was empty.

A row with neither id nor link is named by its content, so another reading would make it another story. It takes the
stored story's id instead, which lets it be a revision.
"""

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.intake.spool import Spool
from tdtdb.storage.store import Store


def earlier_ids(store: Store, keys: pa.Table, versions: Spool) -> pa.Table:
    """For each such row, the hash of its `own` id, and the `id` and `id_hash` of the story in its place."""
    if pc.all(pc.or_(keys["id_given"], keys["address_hash"].is_valid())).as_py():
        return pa.table({})
    first, last = pc.min_max(keys["published"]).as_py().values()
    return store.run("intake/read_before", keys=keys, found=versions.stream(), first=first, last=last)


def renamed(rows: pa.Table, earlier: pa.Table) -> pa.Table:
    """A row's own id stands in for its address, so that `forget` keeps out this reading too."""
    if not len(earlier):
        return rows
    found = earlier.take(pc.index_in(rows["id_hash"], earlier["own"].combine_chunks()))
    for name, values in {"id": found["id"], "id_hash": found["id_hash"], "address_hash": found["own"]}.items():
        rows = rows.set_column(rows.column_names.index(name), name, pc.coalesce(values, rows[name]))
    return rows
