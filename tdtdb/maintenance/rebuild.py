"""The stored stories again, in a new database, as if they had all come in one call."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.intake import windows
from tdtdb.pipeline import Ingested, Progress, decide_pending
from tdtdb.settings import choose
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience
from tdtdb.workers import workers

_ROWS = 20_000  # copied at once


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
        with access.reading(path, patience) as old:
            plan = old.run("maintenance/rebuild_plan")
            _copy(old, store, plan)
            if merges := old.rows("maintenance/user_merges")[0]["merges"]:
                patience.notify(f"topics get new ids in {new}, so the {merges} merges that you made are not repeated")
        store.append("windows", windows.planned(plan, settings, 1, 0, 0))
        return Ingested(len(plan), 0, 0, **decide_pending(store, pool, progress, patience.notify))


def _copy(old: Store, new: Store, plan: pa.Table) -> None:
    for start in range(0, len(plan), _ROWS):
        new.append("versions", old.run("maintenance/renumbered", plan=plan.slice(start, _ROWS)))
    for table in ("files", "rejects", "forgotten"):
        new.append(table, old.connection.table(f"_store.{table}").to_arrow_table())
    new.run("maintenance/one_run")
