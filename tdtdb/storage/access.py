"""Opening a database to read or to write. Nothing stays open between calls."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from tdtdb.errors import TdtdbError
from tdtdb.settings import Settings
from tdtdb.storage import formats
from tdtdb.storage.store import Store, step_text
from tdtdb.storage.turns import Knock, Patience, enter, writers_turn
from tdtdb.storage.whole import sweep_drafts, whole_file

_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "allow_persistent_secrets": False,
}
_READER = _OFFLINE | {"enable_external_access": False}
_WRITER = _OFFLINE | {
    "storage_compatibility_version": "v1.5.0",
    "checkpoint_threshold": "256MB",
    "memory_limit": "900MB",  # or DuckDB would keep all that a long run writes; past this it spills to disk
}
_SIDE_FILES = ("", ".wal", ".lock", ".reader-waits", ".writer-waits", ".visitor-waits", ".tmp")
_LEAST_STAY = 1.0  # seconds that a writer keeps the file, and that readers leave it, so that neither is starved
_GUARDING = threading.Lock()  # readers in one process share their settings
PATIENT = Patience()


def exists(path: Path) -> bool:
    """An empty file, as mktemp makes, is no database yet."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def is_part(path: Path, file: Path) -> bool:
    """Whether a file is the database, or one of those kept beside it."""
    return os.path.realpath(file).removeprefix(os.path.realpath(path)) in _SIDE_FILES


@contextmanager
def reading(path: Path, patience: Patience = PATIENT, who: str = "reader") -> Iterator[Store]:
    """A store that can write nothing, and read no other file."""
    with failing_clearly(path):
        real = _located(path)
        Knock.on(real, "writer").let_pass(_LEAST_STAY)
        with closing(enter(real, lambda: _connect_reader(real), who, patience)) as connection:
            if not formats.missing_migrations(Store(connection), path):
                yield Store(connection)
                return
    with writing(path, None, patience):
        patience.notify(f"{path} was upgraded to format {len(formats.migrations())}")
    with reading(path, patience, who) as store:
        yield store


def stored_settings(path: Path, patience: Patience = PATIENT) -> Settings | None:
    """The settings of a database, or None if there is none yet and one can be made."""
    if exists(path):
        with reading(path, patience, "visitor") as store:
            return store.settings()
    if not path.parent.is_dir():
        raise TdtdbError(f"{path}: there is no folder {path.parent}; make it first")
    return None


@contextmanager
def writing(path: Path, create: Settings | None = None, patience: Patience = PATIENT) -> Iterator[Store]:
    """The one store that may decide stories. A missing database is made with the settings in `create`."""
    with failing_clearly(path):
        real = _located(path) if create is None else Path(os.path.realpath(path))
        with writers_turn(real, patience):
            sweep_drafts(real)
            if create is not None and not exists(real):
                with drafting(real, create):
                    pass
            with closing(SharedStore(real, patience)) as store:
                formats.migrate(store, formats.missing_migrations(store, path))
                yield store


@contextmanager
def visiting(path: Path, patience: Patience = PATIENT) -> Iterator[Store]:
    """A store for one small write, which an ingest lets in as it does a reader."""
    with failing_clearly(path):
        real = _located(path)
        with closing(enter(real, lambda: duckdb.connect(real, config=_WRITER), "reader", patience)) as connection:
            yield Store(connection)


@contextmanager
def drafting(path: Path, settings: Settings) -> Iterator[Store]:
    """A new database, which appears at `path` when the block has ended well."""
    with failing_clearly(path), whole_file(path) as draft:
        with duckdb.connect(draft, config=_WRITER) as connection:
            yield formats.create(connection, settings)
            connection.checkpoint()
        Path(f"{os.path.realpath(path)}.wal").unlink(missing_ok=True)  # of a database that was deleted


def copy(store: Store, path: Path, then: str) -> None:
    """Copy a whole database to a new file, and run a step on the copy, which it knows as `tdtdb_copy`."""
    [(name,)] = store.relation("storage/name").fetchall()
    # These statements take no parameters.
    store.connection.execute(f"ATTACH {duckdb.ConstantExpression(str(path))} AS tdtdb_copy (STORAGE_VERSION 'v1.5.0')")
    store.connection.execute(f"COPY FROM DATABASE {name} TO tdtdb_copy")
    store.run(then)
    store.connection.execute("CHECKPOINT tdtdb_copy; DETACH tdtdb_copy")


@contextmanager
def in_memory(settings: Settings) -> Iterator[Store]:
    """An empty database that is gone afterwards."""
    with duckdb.connect(config=_OFFLINE) as connection:
        yield formats.create(connection, settings)


class SharedStore(Store):
    """The writer's store. It leaves the file for a moment when others knock."""

    def __init__(self, path: Path, patience: Patience) -> None:
        self._path, self._patience = path, patience
        self._knocks = [Knock.on(path, who) for who in ("reader", "visitor")]
        self._enter()

    def give_way(self) -> None:
        if time.monotonic() - self._entered > _LEAST_STAY and any(knock.is_heard() for knock in self._knocks):
            self.close()
            time.sleep(0.1)
            for knock in self._knocks:
                knock.let_pass(_LEAST_STAY)
            self._enter()

    def close(self) -> None:
        self.connection.close()

    def _enter(self) -> None:
        path = self._path
        self.connection = enter(path, lambda: duckdb.connect(path, config=_WRITER), "writer", self._patience)
        self._entered = time.monotonic()


def _located(path: Path) -> Path:
    """An absolute path, because DuckDB reads a meaning into names such as `:memory:`."""
    if not exists(path):
        raise TdtdbError(f"{path}: no such database; `tdtdb ingest` creates one")
    if not path.is_file():
        raise formats.foreign(path)
    return Path(os.path.realpath(path))


def _connect_reader(path: Path) -> duckdb.DuckDBPyConnection:
    with _GUARDING:
        try:
            connection = duckdb.connect(path, read_only=True, config=_READER)
        except (duckdb.IOException, duckdb.CatalogException, duckdb.PermissionException) as error:
            if isinstance(error, duckdb.IOException) and "not a valid DuckDB" not in str(error):
                raise
            raise formats.foreign(path) from None
        if connection.execute(step_text("storage/is_guarded")).fetchall() == [(False,)]:
            connection.execute(step_text("storage/guard"))
        return connection


@contextmanager
def failing_clearly(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.OperationalError, duckdb.FatalException, OSError) as error:
        cause = str(getattr(error, "strerror", None) or error).splitlines()[0]
        raise TdtdbError(
            f"{path}: {cause}. What was committed is kept; mend the cause (a full disk?) and run the same command again"
        ) from None
