"""An open database, and the only way that SQL reaches it: as named steps from sql/."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from typing import Any

import duckdb
import pyarrow as pa

from tdtdb.errors import require_text
from tdtdb.settings import Settings


@cache
def step_text(step: str) -> str:
    """The SQL of a step, named as `topics/candidates`."""
    return files("tdtdb.sql").joinpath(f"{step}.sql").read_text(encoding="utf-8")


class Store:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def relation(self, step: str, /, **given: Any) -> duckdb.DuckDBPyRelation:
        """A step of one statement. It sees each Arrow table under its name, and other values as `$name`."""
        tables = {name: value for name, value in given.items() if isinstance(value, pa.Table | pa.RecordBatchReader)}
        values = {name: value for name, value in given.items() if name not in tables}
        require_text(*values.values())
        for name, table in tables.items():
            self.connection.register(name, table)
        return self.connection.sql(step_text(step), params=values)

    def run(self, step: str, /, **given: Any) -> pa.Table:
        result = self.relation(step, **given)
        return pa.table({}) if result is None else result.to_arrow_table()

    def rows(self, step: str, /, **given: Any) -> list[dict[str, Any]]:
        return self.run(step, **given).to_pylist()

    def append(self, table: str, rows: pa.Table, by_name: bool = False) -> None:
        """Add rows to a table of schema `_store`. Their columns are in its order; or else, those missing are null."""
        if len(rows):
            if by_name:
                names = self.connection.table(f"_store.{table}").columns
                rows = pa.table([rows[n] if n in rows.column_names else pa.nulls(len(rows)) for n in names], names)
            self.connection.from_arrow(rows).insert_into(f"_store.{table}")

    @contextmanager
    def transaction(self, keep: bool = True) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit() if keep else self.connection.rollback()

    def settings(self) -> Settings:
        return Settings().changed({row["key"]: row["value"] for row in self.rows("storage/settings")})

    def is_wanted(self) -> bool:
        """Whether it is time to give way."""
        return False

    def give_way(self) -> None:
        """Between transactions, let waiting readers in. Only a store on a shared file has any."""


@contextmanager
def scratch() -> Iterator[Store]:
    """For steps that read only the tables that they are given. Any thread may have one."""
    with _in_memory().cursor() as connection:
        yield Store(connection)


@cache
def _in_memory() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1, "python_enable_replacements": False})
