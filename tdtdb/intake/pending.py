"""Stores a delivery as pending windows. Until its last transaction commits, none of it counts."""

import numpy as np
import pyarrow as pa

from tdtdb.intake import rereading, windows
from tdtdb.intake.delivery import Delivery
from tdtdb.intake.forgotten import forgotten_rows
from tdtdb.intake.identity import ROW_NUMBER
from tdtdb.settings import Settings
from tdtdb.storage.store import Store


def store_pending(store: Store, settings: Settings, delivery: Delivery) -> int:
    """The number of rows that were repeats. A call that finds windows pending is part of their run."""
    [last] = store.rows("intake/last")
    if last["left_over"]:
        store.run("intake/drop_left_overs", version=last["version"])
    run = last["run"] + (0 if last["unfinished"] else 1)
    fresh_by_file = np.zeros(len(delivery.files), int)
    planned = again = pa.table({})
    if delivery.versions.size:
        keys, forgotten = pa.concat_tables(delivery.keys), forgotten_rows(store, delivery.versions)
        earlier = rereading.earlier_ids(store, keys, delivery.versions) if last["version"] else pa.table({})
        keys = rereading.renamed(keys, earlier)
        found = store.run("intake/fresh", keys=keys, forgotten=forgotten, row_number=ROW_NUMBER)
        fresh, again = found.filter(found["row"].is_valid()), found.filter(found["row"].is_null())
        fresh_by_file = np.bincount(fresh["file_number"].to_numpy(), minlength=len(delivery.files))
        planned = windows.planned(fresh, settings, run, last["batch"], last["version"])
        _store_versions(store, delivery, fresh, earlier, last["version"] + 1, run)
    with store.transaction():
        store.append("windows", planned)
        if len(again):
            store.run("intake/restamp", again=again)
        if delivery.files:
            read = pa.table(list(zip(*delivery.files, strict=True)), ["name", "path", "stories", "rejected"])
            read = read.append_column("repeated", [read["stories"].to_numpy() - fresh_by_file])
            if delivery.rejects.size:
                store.run("intake/add_rejects", found=delivery.rejects.stream(), read=read, run=run)
            store.run("intake/add_files", read=read, run=run, known=last["rejects"])
    return delivery.versions.size - int(fresh_by_file.sum())


def _store_versions(store: Store, delivery: Delivery, fresh: pa.Table, earlier: pa.Table, first: int, run: int) -> None:
    for part in windows.in_parts(fresh):
        size = len(part)
        versions = rereading.renamed(delivery.versions.take(part["row"].to_numpy()), earlier)
        versions = versions.set_column(versions.column_names.index("contested"), "contested", part["contested"])
        versions = versions.append_column("latest", part["latest"]).append_column("run", [np.full(size, run)])
        store.append("versions", versions.add_column(0, "version", pa.array(first + np.arange(size))))
        first += size
        store.give_way()
