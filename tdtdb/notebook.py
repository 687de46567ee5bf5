"""Results as HTML tables, for notebooks."""

import sys
from html import escape
from typing import Any

import pyarrow as pa

from tdtdb.cells import python_values, shown

_ROWS, _CHARACTERS = 60, 400


def table_html(table: pa.Table) -> str:
    rows = zip(*(python_values(column) for column in table[:_ROWS].columns), strict=True)
    body = "".join(_row("td", row) for row in rows)
    more = f"<caption>The first {_ROWS} of {len(table):,} rows</caption>" if len(table) > _ROWS else ""
    return f"<table>{more}<thead>{_row('th', table.column_names)}</thead><tbody>{body}</tbody></table>"


def result_html(facts: dict[str, Any], tables: dict[str, pa.Table]) -> str:
    rows = "".join(_row("td", fact) for fact in facts.items())
    return f"<table>{rows}</table>" + "".join(f"<h4>{n}</h4>{table_html(t)}" for n, t in tables.items())


def show_arrow_as_html() -> None:
    """Arrow tables cannot be given methods, so the running IPython is told how to show them."""
    if shell := sys.modules["IPython"].get_ipython():
        shell.display_formatter.formatters["text/html"].for_type(pa.Table, table_html)


def _row(tag: str, values: Any) -> str:
    cells = (text if len(text := shown(value)) <= _CHARACTERS else f"{text[:_CHARACTERS]}…" for value in values)
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
