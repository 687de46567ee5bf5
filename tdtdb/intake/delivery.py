"""Reads the sources of one call. The database is not open meanwhile, so a refused file leaves nothing in it."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb import inputs
from tdtdb.arrays import Ints
from tdtdb.errors import InputError
from tdtdb.inputs import REJECTS, ReadOptions, Rows, Source
from tdtdb.intake.identity import identified
from tdtdb.intake.spool import Spool
from tdtdb.intake.windows import sizes_of
from tdtdb.workers import Workers

_KEYS = ["fingerprint", "id_hash", "address_hash", "id", "id_given", "source", "published", "updated", "file", "line"]
_SMALL_FILE = 16 << 20  # bytes; a worker reads so much at once, and a larger file is streamed here
_FILE_BYTES = 8 << 10  # what a file counts for, beside its size
_TINY_FILE = 256 << 10  # up to this size, files are read together


class Part(NamedTuple):
    versions: pa.Table
    rejects: pa.Table
    hints: tuple[str, ...]


@dataclass
class Delivery:
    versions: Spool
    rejects: Spool
    keys: list[pa.Table] = field(default_factory=list)  # the few columns that order and identify each of `versions`
    files: list[tuple[str, str, int, int]] = field(default_factory=list)  # name, path, stories, rejected rows
    refused: list[str] = field(default_factory=list)
    hints: list[tuple[str, ...]] = field(default_factory=list)  # for each of `files`

    def add(self, sources: list[Source], parts: Iterable[Part], advance: Callable[[int], None]) -> None:
        """Keep all of these sources, which have different names, or none of them."""
        before, tables = (self.versions.size, self.rejects.size), len(self.keys)
        names, counts = pa.array([source.name for source in sources]), np.zeros((2, len(sources)), int)
        hints: tuple[str, ...] = ()
        try:
            for part in parts:
                hints = part.hints
                owners = [pc.index_in(table["file"], names).to_numpy() for table in (part.versions, part.rejects)]
                counts += [np.bincount(owner, minlength=len(sources)) for owner in owners]
                self.keys.append(self._keys_of(part.versions, len(self.files) + owners[0]))
                self.versions.add(part.versions)
                self.rejects.add(part.rejects)
                advance(self.versions.size)
        except InputError as error:
            self.refused.append(str(error))
            self.versions.cut(before[0])
            self.rejects.cut(before[1])
            del self.keys[tables:]
        else:
            for source, stories, rejected in zip(sources, *counts.tolist(), strict=True):
                path = os.path.realpath(source.path).encode(errors="replace").decode() if source.path else source.name
                self.hints.append(hints)
                self.files.append((source.name, path, stories, rejected))

    def advice(self, new_files: Collection[str]) -> tuple[str, ...]:
        """Each hint once, with the first of these files that it is for."""
        about = defaultdict(list)
        for (name, *_), hints in zip(self.files, self.hints, strict=True):
            for hint in hints if name in new_files else ():
                about[hint].append(name)
        more = {hint: f" and {len(names) - 1:,} more" if names[1:] else "" for hint, names in about.items()}
        return tuple(f"{names[0]}{more[hint]}: {hint}" for hint, names in about.items())

    def _keys_of(self, versions: pa.Table, file_number: Ints) -> pa.Table:
        row = self.versions.size + np.arange(len(versions))
        added = {"row": row, "bytes": sizes_of(versions), "file_number": file_number}
        return pa.table({name: versions[name] for name in _KEYS} | added)


@contextmanager
def delivery(
    sources: list[Source], options: ReadOptions, folder: Path, workers: Workers, advance: Callable[[int], None]
) -> Iterator[Delivery]:
    """Everything in these sources, spooled in `folder`."""
    with TemporaryFile(dir=folder) as versions, TemporaryFile(dir=folder) as rejects:
        delivered = Delivery(Spool(versions), Spool(rejects))
        shares = list(_shares(sources))
        for share, (_, read) in zip(
            shares, workers.ahead(partial(_read_whole, options), map(_files, shares)), strict=True
        ):
            for names, parts in read:
                delivered.add([share.pop(name) for name in names], parts, advance)
            for source in share.values():
                delivered.add([source], _parts(source, options), advance)
        inputs.release()
        yield delivered


def _shares(sources: list[Source]) -> Iterator[dict[str, Source]]:
    """As many at once as a worker takes, by name."""
    share: dict[str, Source] = {}
    total = 0
    for source in sources:
        total += (size := _size(source) + _FILE_BYTES)
        if share and (total > _SMALL_FILE or source.name in share):
            yield share
            share, total = {}, size
        share[source.name] = source
    yield share


def _size(source: Source) -> int:
    """What is no file counts as large."""
    if source.member:
        return source.member.file_size
    return os.path.getsize(source.path) if source.path and os.path.isfile(source.path) else _SMALL_FILE


def _files(share: dict[str, Source]) -> list[Source]:
    """Those that a worker may read, wherever it was started."""
    is_small = len(share) > 1 or all(_size(source) < _SMALL_FILE for source in share.values())
    return [replace(source, path=source.path.absolute()) for source in share.values() if source.path and is_small]


def _parts(source: Source, options: ReadOptions) -> Iterator[Part]:
    for rows in inputs.read(source, options):
        stories, rejects = (
            table.append_column("file", pa.repeat(source.name, len(table))) for table in (rows.stories, rows.rejects)
        )
        yield _part(Rows(stories, rejects, rows.hints), options)


def _part(rows: Rows, options: ReadOptions) -> Part:
    """Of rows with a column `file`. Subtitles never share a table with other rows."""
    stories = rows.stories
    if options.segment or stories["cue_times"].null_count < len(stories):
        from tdtdb.intake.transcripts import segmented

        stories = segmented(stories)
    return Part(identified(stories, stories["file"]), rows.rejects.select(["file", *REJECTS.names]), rows.hints)


def _read_whole(options: ReadOptions, sources: list[Source]) -> list[tuple[list[str], list[Part]]]:
    """It leaves a file to the caller if that unpacks to much more, cannot be seen from here, or is refused."""
    tiny = [source for source in sources if len(sources) > 1 and _size(source) <= _TINY_FILE]
    together = inputs.read_together(tiny, options)
    read = [(names, [_part(rows, options)]) for names, rows in together]
    done, room = {name for names, _ in read for name in names}, 4 * _SMALL_FILE
    for source in (source for source in sources if source.name not in done):
        with suppress(InputError):
            parts = []
            for part in _parts(source, options):
                parts.append(part)
                if (room := room - part.versions.nbytes - part.rejects.nbytes) < 0:
                    return read
            read.append(([source.name], parts))
    return read
