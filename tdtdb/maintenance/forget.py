"""Removes stories for good: first their rows, then, by writing the file anew, their bytes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pyarrow as pa

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.intake.identity import marks
from tdtdb.queries.lookup import story_number
from tdtdb.results import Result
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience
from tdtdb.storage.whole import whole_file


@dataclass(frozen=True)
class Forgotten(Result):
    removed: bool  # false if this only shows what would go
    stories: pa.Table
    copies: pa.Table  # the wire copies and originals of those stories that stay


def forget(
    path: Path, ids: Sequence[str], sources: Sequence[str], before: datetime | None, yes: bool, patience: Patience
) -> Forgotten:
    """A story goes if it meets every kind of condition that is given."""
    with access.writing(path, None, patience) if yes else access.reading(path, patience) as store:
        [status] = store.rows("maintenance/status")
        if not (ids or sources or before or status["forget_pending"]):
            raise UsageError("say what to forget, with --id, --source or --before")
        if status["pending"] and yes:
            raise TdtdbError(f"{path} has stories pending; finish with `tdtdb ingest {path}`, then forget")
        for id in () if status["forget_pending"] else ids:  # after a stopped run they are gone already
            story_number(store, id)
        doomed = store.run("maintenance/doomed", ids=list(ids), sources=list(sources), before=before)
        copies = store.run("maintenance/surviving_copies", doomed=doomed)
        if yes and (len(doomed) or status["forget_pending"]):
            _delete(store, doomed)
            _rewrite(store, path)
    return Forgotten(yes, doomed.drop_columns(["story", "version", "copy_of"]), copies)


def _delete(store: Store, doomed: pa.Table) -> None:
    with store.transaction():
        versions = store.run("maintenance/doomed_versions", doomed=doomed)
        if len(versions):
            store.append("forgotten", pa.table({"hash": marks(versions).flatten().unique()}))
        store.run("intake/drop_left_overs", version=store.rows("intake/last")[0]["version"])
        store.run("topics/uncount", gone=doomed)
        store.run("maintenance/delete", doomed=doomed, doomed_versions=versions.select(["version", "file"]))


def _rewrite(store: Store, path: Path) -> None:
    """A copy holds only live rows, the user's own tables among them."""
    with whole_file(path) as draft:
        access.copy(store, draft, then="maintenance/scrubbed")
        store.connection.checkpoint()
        store.connection.close()
