"""The stored stories again, in a new database, as if they had all come in one call."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.intake import windows
from tdtdb.maintenance.carrying import carry
from tdtdb.pipeline import Ingested, Progress, decide_pending
from tdtdb.settings import Settings, choose
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience
from tdtdb.workers import workers


def rebuild(
    path: Path, new: Path, preset: str | None, changes: Mapping[str, Any] | None, progress: Progress, patience: Patience
) -> Ingested:
    if access.exists(new) or access.is_part(path, new):
        raise TdtdbError(f"{new} exists already; give a new name")
    with access.reading(path, patience) as old:
        stored = old.settings()
    settings = choose(preset, changes, stored)
    if settings.topic_column and not stored.topic_column:
        raise UsageError(f"{path} holds no given topics; ingest the files again with --topic-column")
    with access.drafting(new, settings, path) as store, workers() as pool:
        with access.scanning(path, patience) as old:
            plan = old.run("maintenance/rebuild_plan")
            store_again(store, settings, plan, versions_in(old, plan))
            for table in ("files", "rejects", "forgotten"):
                store.append(table, old.connection.table(f"_store.{table}").to_arrow_table())
        store.run("maintenance/one_run")
        outcome = decide_pending(store, pool, progress, patience.notify)
        with access.scanning(path, patience) as old:
            carry(old, store, plan, patience.notify)
    return Ingested(len(plan), 0, 0, **outcome)


def versions_in(old: Store, plan: pa.Table) -> Iterator[pa.Table]:
    """The stored versions as a plan from sql/maintenance/rebuild_plan.sql numbers them, some at a time."""
    return (old.run("maintenance/renumbered", plan=part) for part in windows.in_parts(plan) or [plan])


def store_again(store: Store, settings: Settings, plan: pa.Table, versions: Iterable[pa.Table]) -> None:
    """Make them pending in a new database."""
    for some in versions:
        store.append("versions", some)
    store.append("windows", windows.planned(plan, settings, 1, 0, 0))
