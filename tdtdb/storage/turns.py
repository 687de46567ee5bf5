"""Taking turns on one file. DuckDB lets in one writer or many readers, and turns the others away at once.

Whoever is turned away knocks, by touching a file beside the database, and whoever is inside looks for knocks.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from tdtdb.errors import TdtdbError

POLL = 0.02  # seconds between tries
_HEARD = 0.5  # seconds for which a knock counts; so that of a killed process soon does not
_BRIEF, _LONG = 4, 60  # seconds that a query, and anything else, waits for another program unless told otherwise
_HELD = ("Could not set lock", "different configuration", "Unique file handle", "being used by another process")


@dataclass(frozen=True)
class Patience:
    """How long to wait while another program holds the file, and whom to tell."""

    seconds: float | None = None
    notify: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Knock:
    file: Path

    @classmethod
    def on(cls, database: Path, who: str) -> Knock:
        return cls(database.with_name(f"{database.name}.{who}-waits"))

    def sound(self) -> None:
        with suppress(OSError):  # a reader may have no right to write here
            self.file.touch()

    def cease(self) -> None:
        with suppress(OSError):
            self.file.unlink()

    def is_heard(self) -> bool:
        try:
            return abs(time.time() - self.file.stat().st_mtime) < _HEARD
        except OSError:
            return False

    def let_pass(self, seconds: float) -> None:
        """Stand back until the other has got in, but no longer than this."""
        deadline = time.monotonic() + seconds
        while self.is_heard() and time.monotonic() < deadline:
            time.sleep(POLL)


@dataclass
class _Door:
    """Threads take turns too. They share one DuckDB instance a file, which they must not open or close at once."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    inside: list[bool] = field(default_factory=list)  # for each connection, whether it writes


_DOORS: dict[Path, _Door] = {}


@contextmanager
def entered(
    path: Path, connect: Callable[[], duckdb.DuckDBPyConnection], who: str, patience: Patience, writes: bool
) -> Iterator[duckdb.DuckDBPyConnection]:
    """Connect as a `reader`, a `visitor` or the `writer`, knocking for as long as the file is held."""
    door, knock = _DOORS.setdefault(path, _Door()), Knock.on(path, who)
    start, told, knocked = time.monotonic(), False, False
    limit = _LONG if patience.seconds is None else patience.seconds
    try:
        while isinstance(connection := _try(door, connect, writes), str):
            knock.sound()
            knocked, waited = True, time.monotonic() - start
            is_brief = patience.seconds is None and who == "reader" and not door.inside
            if waited > limit or (is_brief and waited > _BRIEF and not _is_being_written(path)):
                raise TdtdbError(f"{path} is held by {connection}; close it there or give --wait. Nothing was lost")
            if waited > _BRIEF and not told:
                patience.notify(f"{path} is held by {connection}; waiting up to {limit:g} s for it")
                told = True
            time.sleep(POLL)
    finally:
        if knocked:
            knock.cease()
    try:
        yield connection
    finally:
        with door.lock:
            door.inside.remove(writes)
            connection.close()


def _try(
    door: _Door, connect: Callable[[], duckdb.DuckDBPyConnection], writes: bool
) -> duckdb.DuckDBPyConnection | str:
    """A connection, or who holds the file."""
    with door.lock:
        if door.inside and (writes or any(door.inside)):
            return "another thread of this program"
        try:
            connection = connect()
        except duckdb.Error as error:
            if not any(sign in str(error) for sign in _HELD):
                raise
            return _holder(str(error))
        door.inside.append(writes)
        return connection


@contextmanager
def one_at_a_time(lock_file: str, patience: Patience, other: str) -> Iterator[None]:
    """`other` says who else may hold the lock. It ends with its process, so the wait has no limit."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=5 * POLL)
    except Timeout:
        patience.notify(f"{other}; waiting for it to finish")
        lock.acquire(poll_interval=POLL)
    try:
        yield
    finally:
        lock.release()


def _is_being_written(path: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(f"{path}.lock", timeout=0):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _holder(message: str) -> str:
    named = message.partition("lock is held in ")[2].partition(")")[0]
    if named:
        return f"another program, {named})"
    return "another program" if "lock" in message or "process" in message else "another connection of this program"
