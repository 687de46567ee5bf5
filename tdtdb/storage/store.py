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

    def append(self, table: str, rows: pa.Table) -> None:
        """Add rows, whose columns are in the table's order, to a table of schema `_store`."""
        if len(rows):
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

    def give_way(self) -> None:
        """Between transactions, let waiting readers in. Only a store on a shared file has any."""
