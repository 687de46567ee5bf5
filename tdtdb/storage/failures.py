"""Says why the database could not be used, and what to do about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from tdtdb.errors import TdtdbError

# What is wrong with the machine or the file, and not with any story.
FAILURES = (duckdb.OperationalError, duckdb.FatalException, OSError)

_ADVICE = {  # by words of the cause, in lower case
    ("no space", "quota", "file too large"): "make room on the disk",
    ("permission denied", "read-only file", "not permitted"): "get the right to write the file and its folder",
    ("out of memory", "cannot allocate"): "free some memory",
}


def log_of(path: Path) -> Path:
    """DuckDB's write-ahead log. It takes what follows a question mark for a URL's query."""
    before, mark, after = str(path).partition("?")
    return Path(f"{before}.wal{mark}{after}")


@contextmanager
def failing_clearly(path: Path) -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        cause = str(getattr(error, "strerror", None) or error).splitlines()[0].rstrip(".")
        if "WAL" in cause and ("checkpoint iteration" in cause or "not match" in cause):
            raise TdtdbError(
                f"{log_of(path)} belongs to another copy of {path}, as when a backup is put back after a stopped run; "
                "remove that .wal file, and run the same command again"
            ) from None
        advice = next((say for signs, say in _ADVICE.items() if any(sign in cause.lower() for sign in signs)), None)
        raise TdtdbError(
            f"{path}: {cause}. What was committed is kept; {advice or 'mend the cause'} and run the same command again"
        ) from None
