"""Tests every invariant. Each file in sql/check/ is one, and lists what breaks it."""

from importlib.resources import files

import duckdb
import pyarrow as pa

from tdtdb.storage.store import Store, step_text

_NAMED = 3
_PART = 5000  # stories


def check(store: Store) -> pa.Table:
    names = sorted(file.name.removesuffix(".sql") for file in files("tdtdb.sql").joinpath("check").iterdir())
    details = [_faults(store, name) for name in names]
    return pa.table({"invariant": names, "ok": [not detail for detail in details], "detail": details})


def _faults(store: Store, name: str) -> str:
    step, counted = f"check/{name}", f"count(*), min(fault, {_NAMED})"
    try:
        parts = store.rows("maintenance/parts", size=_PART) if "$first" in step_text(step) else [{}]
        found = [store.relation(step, **part).aggregate(counted).fetchall()[0] for part in parts]
    except duckdb.Error as error:
        return f"cannot be tested: {str(error).splitlines()[0]}"
    count, first = sum(count for count, _ in found), sorted(fault for _, some in found for fault in some or ())
    return "; ".join(first[:_NAMED]) + (f"; and {count - _NAMED:,} more" if count > _NAMED else "")
