"""Taking turns on one file. DuckDB lets in one writer or many readers, and turns the others away at once.

Whoever is turned away knocks, by touching a file beside the database, and whoever is inside looks for knocks.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from tdtdb.errors import TdtdbError

POLL = 0.02  # seconds between tries
_ECHO = 0.5  # seconds for which a knock counts; so that of a killed process soon does not
_BRIEF = 4  # seconds that a query waits for a program other than tdtdb
_HELD = ("Could not set lock", "different configuration", "Unique file handle", "being used by another process")


@dataclass(frozen=True)
class Patience:
    """How long to wait while another program holds the file, and whom to tell."""

    seconds: float = 60
    notify: Callable[[str], None] = lambda message: None


@dataclass(frozen=True)
class Knock:
    file: Path

    @classmethod
    def on(cls, database: Path, who: str) -> "Knock":
        return cls(database.with_name(f"{database.name}.{who}-waits"))

    def sound(self) -> None:
        with suppress(OSError):  # a reader may have no right to write here
            self.file.touch()

    def cease(self) -> None:
        with suppress(OSError):
            self.file.unlink()

    def is_heard(self) -> bool:
        try:
            return abs(time.time() - self.file.stat().st_mtime) < _ECHO
        except OSError:
            return False

    def let_pass(self, seconds: float) -> None:
        """Stand back until the other has got in, but no longer than this."""
        deadline = time.monotonic() + seconds
        while self.is_heard() and time.monotonic() < deadline:
            time.sleep(POLL)


def enter(
    path: Path, connect: Callable[[], duckdb.DuckDBPyConnection], who: str, patience: Patience
) -> duckdb.DuckDBPyConnection:
    """Connect as a `reader` or the `writer`, knocking for as long as the file is held."""
    knock, start, told, knocked = Knock.on(path, who), time.monotonic(), False, False
    try:
        while True:
            try:
                return connect()
            except duckdb.Error as error:
                if not any(sign in str(error) for sign in _HELD):
                    raise
                holder = _holder(str(error))
            knock.sound()
            knocked, waited = True, time.monotonic() - start
            if waited > patience.seconds or (who == "reader" and waited > _BRIEF and not _is_being_written(path)):
                raise TdtdbError(f"{path} is held by {holder}; close it there and try again. Nothing was lost")
            if waited > _BRIEF and not told:
                patience.notify(f"{path} is held by {holder}; waiting up to {patience.seconds:g} s for it")
                told = True
            time.sleep(POLL)
    finally:
        if knocked:
            knock.cease()


@contextmanager
def writers_turn(path: Path, patience: Patience) -> Iterator[None]:
    """One ingest, merge or forget at a time. The lock ends with its process, so the wait has no limit."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(timeout=5 * POLL)
    except Timeout:
        patience.notify(f"another tdtdb run is writing to {path}; waiting for it to finish")
        lock.acquire()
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
