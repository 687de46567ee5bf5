"""What a database holds, and what is pending."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import pyarrow as pa

from tdtdb.results import Result
from tdtdb.storage.store import Store


@dataclass(frozen=True)
class Status(Result):
    stories: int
    pending: int  # stories that an ingest has stored and not yet decided
    topics: int
    sentences: int
    files: int
    rejects: int
    first_seen: datetime | None
    last_seen: datetime | None
    format: int
    forget_pending: bool  # a forget was stopped before it had rewritten the file
    bytes: int
    settings: pa.Table


def status(store: Store, path: Path) -> Status:
    [counts] = store.rows("maintenance/status")
    return Status(**counts, bytes=path.stat().st_size, settings=store.run("storage/settings"))
