"""Decides a database's stories again under other settings, just as `rebuild` does, and keeps only their topics."""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.maintenance.rebuild import store_again, versions_in
from tdtdb.pipeline import decide_pending, quiet
from tdtdb.settings import Settings
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.workers import workers


@dataclass(frozen=True)
class Stream:
    """The stored versions as Parquet, so that the database is not held: in a file, or as bytes for a cluster."""

    plan: pa.Table
    versions: Path | bytes
    folder: Path | None  # for each trial's database

    @classmethod
    def saved(cls, store: Store, file: Path) -> Stream:
        plan = store.run("maintenance/rebuild_plan")
        with pq.ParquetWriter(file, next(versions_in(store, plan[:0])).schema) as writer:
            for versions in versions_in(store, plan):
                writer.write_table(versions)
        return cls(plan, file, file.parent)

    def portable(self) -> Stream:
        return Stream(self.plan, self.versions.read_bytes(), None) if isinstance(self.versions, Path) else self

    def topics_under(self, settings: Settings) -> pa.Table:
        """Each story's id, topic, published, is_first and first_score."""
        settings = replace(settings, summaries="off")
        file = pq.ParquetFile(self.versions if isinstance(self.versions, Path) else pa.BufferReader(self.versions))
        with (
            TemporaryDirectory(dir=self.folder) as folder,
            access.drafting(Path(folder, "trial.duckdb"), settings) as store,
            workers() as pool,
        ):
            store_again(store, settings, self.plan, map(file.read_row_group, range(file.num_row_groups)))
            decide_pending(store, pool, quiet, lambda message: None)
            return store.run("research/stories")
