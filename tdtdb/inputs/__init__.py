"""Files, tables and dicts in, one Arrow schema out. Knows no database."""

from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.reading import Preview, preview, read
from tdtdb.inputs.schema import REJECTS, SCHEMA, Batch
from tdtdb.inputs.source import Source, sources

__all__ = ["REJECTS", "SCHEMA", "Batch", "Preview", "ReadOptions", "Source", "preview", "read", "sources"]
