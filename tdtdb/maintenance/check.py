"""Tests every invariant. Each file in sql/check/ is one, and lists what breaks it."""

from importlib.resources import files

import duckdb
import pyarrow as pa

from tdtdb.storage.store import Store

_NAMED = 3


def check(store: Store) -> pa.Table:
    names = sorted(file.name.removesuffix(".sql") for file in files("tdtdb.sql").joinpath("check").iterdir())
    details = [_faults(store, name) for name in names]
    return pa.table({"invariant": names, "ok": [not detail for detail in details], "detail": details})


def _faults(store: Store, name: str) -> str:
    try:
        faults = store.relation(f"check/{name}").aggregate(f"count(*), min(fault, {_NAMED})").fetchall()
    except duckdb.Error as error:
        return f"cannot be tested: {str(error).splitlines()[0]}"
    [(count, first)] = faults
    return "; ".join(first or []) + (f"; and {count - _NAMED:,} more" if count > _NAMED else "")
