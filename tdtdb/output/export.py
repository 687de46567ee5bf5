"""One Parquet file for each public view."""

import json
from importlib.resources import files
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.errors import TdtdbError
from tdtdb.output.guard import require_free
from tdtdb.queries.filters import Filter, chosen_stories
from tdtdb.storage.store import Store
from tdtdb.storage.whole import whole_folder

_ROWS = 16_384
_NAMED = 10_000  # stories


def export(store: Store, database: Path, folder: Path, wanted: Filter) -> pa.Table:
    """The files and their numbers of rows. None is put in place until all are written."""
    targets = {row["view"]: folder / f"{row['view']}.parquet" for row in store.rows("queries/views")}
    for target in targets.values():
        require_free(store, database, target)
    chosen = chosen_stories(store, wanted) if wanted else None
    settings = store.settings().as_text()
    metadata = {"tdtdb.settings": json.dumps(settings), "tdtdb.filter": json.dumps(vars(wanted), default=str)}
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise TdtdbError(f"{folder}: cannot make the folder ({error.strerror}); choose another place") from None
    with whole_folder(folder, database) as draft:
        sizes = [_write(_rows(store, view, chosen), draft / target.name, metadata) for view, target in targets.items()]
    return pa.table(
        {"file": [str(target).encode(errors="replace").decode() for target in targets.values()], "rows": sizes}
    )


def _rows(store: Store, view: str, chosen: pa.Table | None) -> pa.RecordBatchReader:
    """Under a filter, a view holds what its step in sql/export/ lets through. One that has no step holds nothing."""
    if view == "names":
        return _names(store, chosen)
    if chosen is None:
        rows = store.connection.view(view)
    elif files("tdtdb.sql").joinpath(f"export/{view}.sql").is_file():
        rows = store.relation(f"export/{view}", chosen=chosen)
    else:
        rows = store.connection.view(view).limit(0)
    return rows.to_arrow_reader(_ROWS)


def _names(store: Store, chosen: pa.Table | None) -> pa.RecordBatchReader:
    """Some stories at a time, since finding all full forms at once takes too much memory."""
    stories = chosen_stories(store, Filter()) if chosen is None else chosen
    own = store.run("queries/own_names", chosen=stories[:0] if chosen is None else chosen)

    def rows(start: int) -> pa.Table:
        return store.run("export/names", part=stories[start : start + _NAMED], own=own, is_whole=chosen is None)

    batches = (batch for start in range(0, len(stories), _NAMED) for batch in rows(start).to_batches(_ROWS))
    return pa.RecordBatchReader.from_batches(rows(len(stories)).schema, batches)


def _write(rows: pa.RecordBatchReader, file: Path, metadata: dict[str, str]) -> int:
    size = 0
    with (
        file.open("wb") as out,
        pq.ParquetWriter(out, rows.schema.with_metadata(metadata), compression="zstd") as writer,
    ):
        for batch in rows:
            writer.write_batch(batch)
            size += len(batch)
    return size
