"""One Parquet file for each public view."""

import json
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.errors import TdtdbError
from tdtdb.output.guard import require_free
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.storage.store import Store
from tdtdb.storage.whole import whole_file

_ROWS = 32_768
_STORY, _TOPIC = "IN (SELECT id FROM chosen)", "IN (SELECT topic FROM chosen)"
_NARROWED = {  # how a filter narrows each view; the others are exported whole
    "stories": f"id {_STORY}",
    "topics": f"id {_TOPIC}",
    "topic_terms": f"topic {_TOPIC}",
    "redirects": f"to_topic {_TOPIC}",
    "similarities": f"a {_STORY} AND b {_STORY}",
} | dict.fromkeys(("sentences", "term_counts", "moves", "versions"), f"story {_STORY}")


def export(store: Store, database: Path, folder: Path, wanted: Filter) -> pa.Table:
    """The files and their numbers of rows. None is put in place until all are written."""
    targets = {row["view"]: folder / f"{row['view']}.parquet" for row in store.rows("queries/views")}
    for target in targets.values():
        require_free(store, database, target)
    if wanted:
        store.connection.register("chosen", chosen_stories(store, wanted))
    settings = store.settings().as_text()
    metadata = {"tdtdb.settings": json.dumps(settings), "tdtdb.filter": json.dumps(vars(wanted), default=str)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TdtdbError(f"{folder}: cannot make the folder ({error.strerror}); choose another place") from None
    sizes = []
    with ExitStack() as drafts:
        for view, target in targets.items():
            rows = store.connection.view(view)
            rows = rows.filter(_NARROWED[view]) if wanted and view in _NARROWED else rows
            sizes.append(_write(rows.to_arrow_reader(_ROWS), drafts.enter_context(whole_file(target)), metadata))
    return pa.table({"file": list(map(str, targets.values())), "rows": sizes})


def _write(rows: pa.RecordBatchReader, file: Path, metadata: dict[str, str]) -> int:
    size = 0
    with pq.ParquetWriter(file, rows.schema.with_metadata(metadata), compression="zstd") as writer:
        for batch in rows:
            writer.write_batch(batch)
            size += len(batch)
    return size
