"""The format of a database: numbered migrations, each committed with its row in the ledger."""

from importlib import import_module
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
    except duckdb.CatalogException, duckdb.BinderException:
        raise foreign(path) from None
    known = migrations()
    if applied[:1] != [known[0].name]:
        raise foreign(path)
    if applied != [file.name for file in known[: len(applied)]]:
        raise TdtdbError(f"{path} has format {len(applied)}, from a newer tdtdb, and was left untouched; upgrade tdtdb")
    return known[len(applied) :]


def migrate(store: Store, steps: list[Traversable], has_rows: bool = True) -> None:
    """Step 2's SQL is followed by migrations/format_2.py, if there is one and there are rows to upgrade."""
    for step in steps:
        version = int(step.name[:4])
        with store.transaction():
            store.connection.execute(step.read_text(encoding="utf-8")).fetchall()
            if has_rows and files("tdtdb.migrations").joinpath(f"format_{version}.py").is_file():
                import_module(f"tdtdb.migrations.format_{version}").upgrade(store)
            store.append("migrations", pa.table({"version": [version], "name": [step.name]}))


def create(connection: duckdb.DuckDBPyConnection, settings: Settings) -> Store:
    store, values = Store(connection), settings.as_text()
    migrate(store, migrations(), has_rows=False)
    store.append("settings", pa.table({"key": list(values), "value": list(values.values())}))
    return store
