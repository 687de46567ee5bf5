"""A file's bytes and text, with any compression taken off."""

import io
import json
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import IO

from tdtdb.inputs import limits, zips
from tdtdb.inputs.problems import BadFile
from tdtdb.inputs.source import Source

_HEAD_BYTES = 1 << 20
_ENCODING_BYTES = 1 << 25
_COMPRESSIONS = {
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh\d(?:1AY|\x17rE)",
    "lzma": rb"\xfd7zXZ",
    "zstd": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
}


class File:
    """A file that can be opened again and again."""

    def __init__(self, open: Callable[[], IO[bytes]], size: int, name: str, encoding: str | None) -> None:
        self.name = name  # empty for standard input
        self.suffix = Path(re.sub(r"\.(?:gz|bz2|xz|zstd?)$", "", name.lower())).suffix
        self.doubts: list[str] = []  # what a reader had to guess
        self._open, self._size, self._encoding = open, size, encoding
        with open() as stream:
            magic, self._is_on_disk = stream.read(8), isinstance(stream, io.BufferedReader)
        self._compression = next((name for name, start in _COMPRESSIONS.items() if re.match(start, magic)), None)
        with self.open() as stream:
            self.head = stream.read(_HEAD_BYTES)
            # Unpacking once beforehand is quick if the file is small, and worth it if it starts out packed too well.
            if self._compression and len(self.head) == _HEAD_BYTES and self._may_be_a_bomb():
                _refuse_past(limits.unpacked_bytes(size), stream, limits.PACKED_TOO_FAR)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self._open() as stream:
            if self._compression is None:
                yield stream
            else:
                with import_module(f"compression.{self._compression}").open(stream) as unpacked:
                    yield unpacked

    def _may_be_a_bomb(self) -> bool:
        return self._size * limits.PACKING < limits.WHOLE_FILE_BYTES or (
            len(zlib.compress(self.head, 1)) * limits.PACKING < len(self.head)
        )

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read out of order, which compression allows only by starting over."""
        with self.open() as stream:
            if self._is_on_disk and not self._compression:
                yield stream
                return
            self.check_size()
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy

    @contextmanager
    def text(self, encoding: str, errors: str = "strict") -> Iterator[IO[str]]:
        """The text, with line ends as they are and no byte order mark."""
        with self.open() as data, io.TextIOWrapper(data, encoding, errors, newline="") as stream:
            if self.head.decode(encoding, "ignore").startswith("\ufeff"):
                stream.read(1)
            yield stream

    def whole(self) -> bytes:
        self.check_size()
        with self.open() as stream:
            return stream.read()

    def whole_text(self, encoding: str) -> str:
        return self.whole().decode(encoding).removeprefix("\ufeff")

    def check_size(self) -> None:
        """For formats that are read whole."""
        with self.open() as stream:
            _refuse_past(limits.WHOLE_FILE_BYTES, stream, limits.FILE_TOO_LARGE)

    @cached_property
    def encoding(self) -> str:
        """The encoding of a format that declares none."""
        if self._encoding:
            return self._encoding
        import chardet

        with self.open() as stream:
            sample = stream.read(_ENCODING_BYTES)
        found = chardet.detect(sample, prefer_superset=True, max_bytes=_ENCODING_BYTES)["encoding"]
        if found is None:
            raise BadFile("not text, nor any format that tdtdb reads; if it is text, give its --encoding")
        return found

    @cached_property
    def json_encoding(self) -> str:
        return self._encoding or json.detect_encoding(self.head)

    @cached_property
    def start(self) -> str:
        """The first text, good enough to tell formats apart by their ASCII."""
        return self.head.decode(self.json_encoding, "replace").lstrip("\ufeff \t\r\n")

    @property
    def is_blank(self) -> bool:
        return not self.start and len(self.head) < _HEAD_BYTES


def _refuse_past(size: int, stream: IO[bytes], message: str) -> None:
    """Seeking decompresses without keeping anything."""
    stream.seek(size)
    if stream.read(1):
        raise BadFile(message)


@contextmanager
def opened(source: Source, encoding: str | None) -> Iterator[File]:
    """Standard input and other pipes are copied to disk first, as they can be read only once."""
    path, member = source.path, source.member
    if path and member:
        yield File(partial(zips.open_member, path, member), member.compress_size, member.filename, encoding)
        return
    if path and path.is_file():
        yield File(lambda: path.open("rb"), path.stat().st_size, path.name, encoding)
        return
    with tempfile.TemporaryDirectory(prefix="tdtdb-") as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as target:
            if path is None:
                shutil.copyfileobj(sys.stdin.buffer, target)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, target)
        yield File(lambda: copy.open("rb"), copy.stat().st_size, path.name if path else "", encoding)
