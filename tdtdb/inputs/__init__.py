"""Files, tables and dicts in, one Arrow schema out. Knows no database."""

from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.reading import Preview, preview, read, read_together
from tdtdb.inputs.schema import REJECTS, SCHEMA, Rows
from tdtdb.inputs.source import Source, sources
from tdtdb.inputs.zips import release

__all__ = [
    "REJECTS",
    "SCHEMA",
    "Preview",
    "ReadOptions",
    "Rows",
    "Source",
    "preview",
    "read",
    "read_together",
    "release",
    "sources",
]
