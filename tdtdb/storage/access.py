"""Opening a database to read or to write. Nothing stays open between calls."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from tdtdb.errors import TdtdbError
from tdtdb.settings import Settings
from tdtdb.storage import formats
from tdtdb.storage.failures import failing_clearly, log_of
from tdtdb.storage.store import Store, step_text
from tdtdb.storage.turns import Knock, Patience, entered, one_at_a_time

_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "allow_persistent_secrets": False,
}
_WRITER: dict[str, Any] = _OFFLINE | {
    "storage_compatibility_version": "v1.5.0",
    "checkpoint_threshold": "128MB",
    "write_buffer_row_group_count": 1,
    "memory_limit": "450MB",  # or DuckDB would keep all that a long run writes; past this it spills to disk
}
_SCAN_BYTES = 800 << 20  # or a quarter of the file: a reader cannot spill, and its joins grow with the stories
_SIDE_FILES = ("", ".lock", ".unread-lock", ".reader-waits", ".writer-waits", ".visitor-waits", ".tmp")
_LEAST_STAY = 1.0  # seconds that a writer keeps the file, and that readers leave it, so that neither is starved
PATIENT = Patience()


def exists(path: Path) -> bool:
    """An empty file, as mktemp makes, is no database yet."""
    return path.exists() and not (path.is_file() and path.stat().st_size == 0)


def is_part(path: Path, file: Path) -> bool:
    """Whether a file is the database, or one of those kept beside it."""
    path, file = Path(os.path.realpath(path)), Path(os.path.realpath(file))
    return file == log_of(path) or str(file).removeprefix(str(path)) in _SIDE_FILES


@contextmanager
def reading(path: Path, patience: Patience = PATIENT, who: str = "reader") -> Iterator[Store]:
    """A store that can write nothing, and read no other file."""
    with failing_clearly(path):
        real = _located(path)
        for other in {"writer", "visitor"} - {who}:
            Knock.on(real, other).let_pass(_LEAST_STAY)
        with entered(real, lambda: _connect_reader(real), who, patience, writes=False) as connection:
            if not formats.missing_migrations(Store(connection), path):
                yield Store(connection)
                return
    with writing(path, None, patience):
        patience.notify(f"{path} was upgraded to format {len(formats.migrations())}")
    with reading(path, patience, who) as store:
        yield store


@contextmanager
def scanning(path: Path, patience: Patience = PATIENT) -> Iterator[Store]:
    """A reader that goes through whole tables, of which DuckDB would otherwise keep all in memory."""
    with reading(path, patience) as store, store.connection.cursor() as aside:  # free, though a scan is left open
        [usual] = store.rows("storage/memory_limit")
        aside.execute("SET memory_limit = $1", [f"{max(_SCAN_BYTES, path.stat().st_size // 4)}B"])
        try:
            yield store
        finally:
            aside.execute("SET memory_limit = $1", [usual["value"]])  # other threads may share it


def stored_settings(path: Path, patience: Patience = PATIENT) -> Settings | None:
    """The settings of a database, or None if there is none yet and one can be made."""
    if exists(path):
        with reading(path, patience, "visitor") as store:
            return store.settings()
    if not path.parent.is_dir():
        raise TdtdbError(f"{path}: there is no folder {path.parent}; make it first")
    return None


@contextmanager
def writing(path: Path, create: Settings | None = None, patience: Patience = PATIENT) -> Iterator[SharedStore]:
    """The one store that may decide stories. A missing database is made with the settings in `create`."""
    from tdtdb.storage.whole import sweep_drafts

    with failing_clearly(path):
        real = _writable(path)
        if create is None:
            _located(path)
        with one_at_a_time(f"{real}.lock", patience, f"another tdtdb run is writing to {real}"):
            sweep_drafts(real.parent)
            if create is not None and not exists(real):
                with drafting(real, create):
                    pass
            with closing(SharedStore(real, patience)) as store:
                if steps := formats.missing_migrations(store, path):
                    formats.migrate(store, steps)
                    if store.rows("maintenance/status")[0]["forget_pending"]:
                        store.rewrite()
                yield store


@contextmanager
def visiting(path: Path, patience: Patience = PATIENT) -> Iterator[Store]:
    """A store for one small write, which an ingest lets in as it does a reader."""
    with failing_clearly(path), _entered_to_write(_located(path), "visitor", patience) as connection:
        yield Store(connection)


@contextmanager
def delivering(path: Path, patience: Patience = PATIENT) -> Iterator[None]:
    """The turn to hand out unread sentences, so that no two calls hand out the same."""
    with failing_clearly(path):
        _located(path)
        turn = one_at_a_time(f"{_writable(path)}.unread-lock", patience, f"another digest of {path} is being read")
        held = ExitStack()
        held.enter_context(turn)
    with held:
        yield


@contextmanager
def drafting(path: Path, settings: Settings, source: Path | None = None) -> Iterator[Store]:
    """A new database, which appears at `path` when the block has ended well. It may copy from the one at `source`."""
    from tdtdb.storage.whole import whole_file

    with failing_clearly(path), whole_file(real := _writable(path), source) as draft:
        with duckdb.connect(draft, config=_WRITER) as connection:
            yield formats.create(connection, settings)
            connection.checkpoint()
        log_of(real).unlink(missing_ok=True)  # of a database that was deleted


class SharedStore(Store):
    """The writer's store. It leaves the file for a moment when others knock."""

    def __init__(self, path: Path, patience: Patience) -> None:
        self._path, self._patience = path, patience
        self._knocks = [Knock.on(path, who) for who in ("reader", "visitor")]
        self._enter()

    def is_wanted(self) -> bool:
        return time.monotonic() - self._entered > _LEAST_STAY and any(knock.is_heard() for knock in self._knocks)

    def give_way(self) -> None:
        if self.is_wanted():
            self.close()
            time.sleep(0.1)
            for knock in self._knocks:
                knock.let_pass(_LEAST_STAY)
            self._enter()

    def rewrite(self) -> None:
        """Write the file anew. The copy holds only live rows, the user's own tables among them."""
        from tdtdb.storage.whole import whole_file

        [(name,)] = self.relation("storage/name").fetchall()
        with whole_file(self._path) as draft:
            # These statements take no parameters.
            place = duckdb.ConstantExpression(str(draft))
            self.connection.execute(f"ATTACH {place} AS tdtdb_copy (STORAGE_VERSION 'v1.5.0')")
            self.connection.execute(f"COPY FROM DATABASE {name} TO tdtdb_copy")
            self.run("maintenance/scrubbed")
            self.connection.execute("CHECKPOINT tdtdb_copy; DETACH tdtdb_copy")
            self.connection.checkpoint()
            self.connection.close()
        self.close()
        self._enter()

    def close(self) -> None:
        self._inside.close()

    def _enter(self) -> None:
        self._inside = ExitStack()
        self.connection = self._inside.enter_context(_entered_to_write(self._path, "writer", self._patience))
        self._entered = time.monotonic()


def _entered_to_write(path: Path, who: str, patience: Patience) -> AbstractContextManager[duckdb.DuckDBPyConnection]:
    return entered(path, lambda: duckdb.connect(path, config=_WRITER), who, patience, writes=True)


def _writable(path: Path) -> Path:
    real = _openable(path)
    if "?" in str(real.parent):
        raise TdtdbError(f"{path}: DuckDB cannot write in a folder with ? in its name; rename the folder")
    return real


def _openable(path: Path) -> Path:
    """An absolute path, because DuckDB reads a meaning into names such as `:memory:`."""
    real = os.path.realpath(path)
    if real.encode(errors="replace").decode() != real or ("\\" in real and os.sep == "/"):
        raise TdtdbError(f"{path}: DuckDB cannot open a path that is not UTF-8, or has a backslash; rename it")
    return Path(real)


def _located(path: Path) -> Path:
    if not exists(path):
        raise TdtdbError(f"{path}: no such database; `tdtdb ingest` creates one")
    if not path.is_file():
        raise formats.foreign(path)
    return _openable(path)


def _connect_reader(path: Path) -> duckdb.DuckDBPyConnection:
    try:
        connection = duckdb.connect(path, read_only=True, config=_OFFLINE)
    except duckdb.Error as error:
        is_operational = isinstance(error, duckdb.OperationalError | duckdb.FatalException)
        if is_operational and not any(sign in str(error) for sign in ("not a valid DuckDB", "xtension")):
            raise
        raise formats.foreign(path) from None
    if connection.execute(step_text("storage/is_guarded")).fetchall() == [(False,)]:
        connection.execute(step_text("storage/guard"))
    return connection
