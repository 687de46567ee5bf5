"""Opening a database to read or to write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb
import pyarrow as pa

from tdtdb.errors import TdtdbError
from tdtdb.settings import Settings
from tdtdb.storage.store import TUNING, Store

Notify = Callable[[str], None]


@contextmanager
def reading(path: Path) -> Iterator[Store]:
    """A store that cannot write."""
    if not path.exists():
        raise TdtdbError(f"{path}: no such database; `tdtdb ingest` creates one")
    with duckdb.connect(path, read_only=True) as connection:
        yield Store(connection)


@contextmanager
def writing(path: Path, create: Settings | None = None, notify: Notify | None = None) -> Iterator[Store]:
    """The one store that may write. A missing database is made with the settings in `create`."""
    new = not path.exists()
    if new and create is None:
        raise TdtdbError(f"{path}: no such database; `tdtdb ingest` creates one")
    with duckdb.connect(path, config=TUNING) as connection:
        yield _created(connection, create) if new and create else Store(connection)


def stored_settings(path: Path, notify: Notify | None = None) -> Settings | None:
    """The settings of a database, or None if there is none yet and one can be made."""
    if not path.exists():
        return None
    with reading(path) as store:
        return store.settings()


@contextmanager
def in_memory(settings: Settings) -> Iterator[Store]:
    """An empty database that is gone afterwards."""
    with duckdb.connect() as connection:
        yield _created(connection, settings)


def _created(connection: duckdb.DuckDBPyConnection, settings: Settings) -> Store:
    store = Store(connection)
    with store.transaction():
        for name in sorted(file.name for file in files("tdtdb.migrations").iterdir() if file.name.endswith(".sql")):
            connection.execute(files("tdtdb.migrations").joinpath(name).read_text(encoding="utf-8"))
            store.append("migrations", pa.table({"version": [int(name[:4])], "name": [name]}))
        values = settings.as_text()
        store.append("settings", pa.table({"key": list(values), "value": list(values.values())}))
    return store
