"""Users' own SQL: runs it, and explains why it failed. The reader's settings, not a parser, keep it from writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches

import duckdb
import pyarrow as pa

from tdtdb.errors import TdtdbError, require_text
from tdtdb.storage.store import Store

_ONLY_READS = "a query may only read this database; to write files, use `tdtdb export`"
_REFUSALS = ("read-only mode", "configuration has been locked", "disabled by configuration", "disabled through")


def query(store: Store, text: str) -> pa.Table:
    require_text(text)
    with explaining(store, text):
        statements = store.connection.extract_statements(text)
        if not statements:
            raise TdtdbError("the query is empty; try: from topics order by size desc limit 10")
        result = store.connection.sql(text)
        if statements[-1].type.name not in ("SELECT", "EXPLAIN", "CALL", "PRAGMA", "MULTI") or result is None:
            raise TdtdbError(_ONLY_READS)
        return result.to_arrow_table()


@contextmanager
def explaining(store: Store, text: str, columns: list[str] | None = None) -> Iterator[None]:
    """`text` is a query or, given the `columns` that it may use, a condition."""
    try:
        yield
    except duckdb.Error as error:
        message = str(error).split("\n")[0]
        if isinstance(error, duckdb.PermissionException) or any(sign in message for sign in _REFUSALS):
            raise TdtdbError(_ONLY_READS) from None
        hint = _hint(store, text, message, columns) if isinstance(error, duckdb.ProgrammingError) else None
        raise TdtdbError(("--where: " if columns else "") + (hint or message)) from None


def _hint(store: Store, text: str, message: str, columns: list[str] | None) -> str | None:
    import logging

    import sqlglot

    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    try:
        tree = sqlglot.parse_one(text, dialect="duckdb")
    except sqlglot.errors.SqlglotError, RecursionError:
        return None
    views = {row["view"]: row["columns"] for row in store.rows("queries/views")}
    tables = [table.name for table in tree.find_all(sqlglot.exp.Table)]
    for name in tables:
        if f"with name {name} does not exist" in message.replace('"', ""):
            return _suggestion("view", name, list(views))
    known = columns or list(dict.fromkeys(column for table in tables for column in views.get(table.lower(), [])))
    for column in tree.find_all(sqlglot.exp.Column):
        if known and column.name.lower() not in known and f'"{column.name}"' in message:
            quoting = "; text goes in 'single quotes'" if column.this.args.get("quoted") else ""
            return _suggestion("column", column.name, known) + quoting
    return None


def _suggestion(kind: str, name: str, known: list[str]) -> str:
    close = (
        ["published"] if name.lower() == "date" and "published" in known else get_close_matches(name.lower(), known, 1)
    )
    return f"there is no {kind} {name}; " + (f"did you mean {close[0]}?" if close else f"there are {', '.join(known)}")
