"""Reads the sources of one call. The database is not open meanwhile, so a refused file leaves nothing in it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb import inputs
from tdtdb.errors import InputError
from tdtdb.inputs import ReadOptions, Source
from tdtdb.intake.identity import identified
from tdtdb.intake.spool import Spool
from tdtdb.workers import Workers

_KEYS = ["fingerprint", "id_hash", "address_hash", "id", "source", "published", "updated", "file"]
_SMALL_FILE = 16 << 20  # bytes; a worker reads such a file whole, and a larger one is streamed here

Part = tuple[pa.Table, pa.Table]  # versions and rejects


@dataclass
class Delivery:
    versions: Spool
    rejects: Spool
    keys: list[pa.Table] = field(default_factory=list)  # the few columns that order and identify each of `versions`
    files: list[tuple[str, str, int, int]] = field(default_factory=list)  # name, path, stories, rejected rows
    refused: list[str] = field(default_factory=list)

    def add(self, source: Source, parts: Iterable[Part], advance: Callable[[int], None]) -> None:
        """Keep all of a source, or none of it."""
        stories, rejected, tables = self.versions.size, self.rejects.size, len(self.keys)
        try:
            for versions, rejects in parts:
                self.keys.append(self._keys_of(versions))
                self.versions.add(versions)
                self.rejects.add(rejects)
                advance(self.versions.size)
        except InputError as error:
            self.refused.append(str(error))
            self.versions.cut(stories)
            self.rejects.cut(rejected)
            del self.keys[tables:]
        else:
            path = os.path.realpath(source.path).encode(errors="replace").decode() if source.path else source.name
            self.files.append((source.name, path, self.versions.size - stories, self.rejects.size - rejected))

    def _keys_of(self, versions: pa.Table) -> pa.Table:
        row = self.versions.size + np.arange(len(versions))
        size = sum(pc.binary_length(versions[name]).fill_null(0).to_numpy() for name in ("title", "text", "extra"))
        added = {"row": row, "bytes": size, "file_number": np.full(len(row), len(self.files))}
        return pa.table({name: versions[name] for name in _KEYS} | added)


@contextmanager
def delivery(
    sources: list[Source], options: ReadOptions, folder: Path, workers: Workers, advance: Callable[[int], None]
) -> Iterator[Delivery]:
    """Everything in these sources, spooled in `folder`."""
    with TemporaryFile(dir=folder) as versions, TemporaryFile(dir=folder) as rejects:
        delivered = Delivery(Spool(versions), Spool(rejects))
        small = [replace(s, path=s.path.absolute()) if s.path and _is_small(s.path) else None for s in sources]
        for source, (_, parts) in zip(sources, workers.ahead(partial(_read_whole, options), small), strict=True):
            delivered.add(source, _parts(source, options) if parts is None else parts, advance)
        yield delivered


def _is_small(path: Path) -> bool:
    return path.is_file() and path.stat().st_size < _SMALL_FILE


def _parts(source: Source, options: ReadOptions) -> Iterator[Part]:
    for batch in inputs.read(source, options):
        named = batch.rejects.add_column(0, "file", pa.repeat(source.name, len(batch.rejects)))
        yield identified(batch.stories, source.name), named


def _read_whole(options: ReadOptions, source: Source | None) -> list[Part] | None:
    """None leaves the file to the caller: it unpacks to much more, the worker cannot see it, or it is refused."""
    if source is None:
        return None
    parts, size = [], 0
    try:
        for part in _parts(source, options):
            parts.append(part)
            size += part[0].nbytes + part[1].nbytes
            if size > 4 * _SMALL_FILE:
                return None
    except InputError:
        return None
    return parts
