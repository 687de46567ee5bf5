"""Removes stories for good: first their rows, then, by writing the file anew, their bytes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import cast

import pyarrow as pa

from tdtdb.errors import TdtdbError, UsageError
from tdtdb.intake import forgotten
from tdtdb.maintenance.heirs import pass_on
from tdtdb.queries.lookup import story_number
from tdtdb.results import Result
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience

_ROWS = 5000  # texts in memory at once


@dataclass(frozen=True)
class Forgotten(Result):
    removed: bool  # false if this only shows what would go
    stories: pa.Table
    copies: pa.Table  # the wire copies and originals of those stories that stay
    rejects: int  # the rejected rows that go too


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
            if not store.rows("maintenance/is_transcript", id=id)[0]["found"]:
                story_number(store, id)
        conditions = {"ids": list(ids), "sources": [source.strip() for source in sources], "before": before}
        doomed = store.run("maintenance/doomed", **conditions)
        copies = store.run("maintenance/surviving_copies", doomed=doomed)
        escaped = [json.dumps(source.strip())[1:-1] for source in sources]
        rejects = store.run("maintenance/doomed_rejects", doomed=doomed, escaped=escaped, **conditions)
        if yes and (len(doomed) or len(rejects) or status["forget_pending"]):
            _delete(store, doomed, rejects, for_good=bool(ids or sources))
            cast(access.SharedStore, store).rewrite()
    return Forgotten(yes, doomed.drop_columns(["story", "version", "copy_of"]), copies, len(rejects))


def _delete(store: Store, doomed: pa.Table, rejects: pa.Table, for_good: bool) -> None:
    with store.transaction():
        versions = store.run("maintenance/doomed_versions", doomed=doomed)
        for start in range(0, len(versions), _ROWS):
            forgotten.remember(store, store.run("maintenance/texts", wanted=versions.slice(start, _ROWS)), for_good)
        store.run("intake/drop_left_overs", version=store.rows("intake/last")[0]["version"])
        store.run("topics/uncount", gone=doomed)
        pass_on(store, doomed)
        store.run("maintenance/delete", doomed=doomed, doomed_versions=versions, doomed_rejects=rejects)
