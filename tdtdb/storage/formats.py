"""The format of a database: numbered migrations, each committed with its row in the ledger."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import duckdb
import pyarrow as pa

from tdtdb.errors import TdtdbError
from tdtdb.settings import Settings
from tdtdb.storage.store import Store


def migrations() -> list[Traversable]:
    return sorted((file for file in files("tdtdb.migrations").iterdir() if file.name.endswith(".sql")), key=str)


def foreign(path: Path) -> TdtdbError:
    return TdtdbError(f"{path} is not a tdtdb database, and was left untouched; give the database first, or a new name")


def missing_migrations(store: Store, path: Path) -> list[Traversable]:
    """Those that the database lacks. A foreign or newer one is refused."""
    try:
        applied = store.run("storage/ledger")["name"].to_pylist()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise foreign(path) from None
    known = migrations()
    if applied[:1] != [known[0].name]:
        raise foreign(path)
    if applied != [file.name for file in known[: len(applied)]]:
        raise TdtdbError(f"{path} has format {len(applied)}, from a newer tdtdb, and was left untouched; upgrade tdtdb")
    return known[len(applied) :]


def migrate(store: Store, steps: list[Traversable]) -> None:
    for step in steps:
        with store.transaction():
            store.connection.execute(step.read_text(encoding="utf-8")).fetchall()
            store.append("migrations", pa.table({"version": [int(step.name[:4])], "name": [step.name]}))


def create(connection: duckdb.DuckDBPyConnection, settings: Settings) -> Store:
    store, values = Store(connection), settings.as_text()
    migrate(store, migrations())
    store.append("settings", pa.table({"key": list(values), "value": list(values.values())}))
    return store
