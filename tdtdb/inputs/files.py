"""A file's bytes and text, with gzip taken off."""

import gzip
import io
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, cast

from tdtdb.inputs import limits
from tdtdb.inputs.problems import BadFile

_HEAD_BYTES = 1 << 20
_ENCODING_BYTES = 1 << 25


class File:
    """A file that can be opened again and again."""

    def __init__(self, path: Path, name: str, encoding: str | None) -> None:
        self.path = path
        self.name = name  # empty for standard input
        self.suffix = Path(name.lower().removesuffix(".gz")).suffix
        self._encoding = encoding
        with path.open("rb") as stream:
            self.is_gzipped = stream.read(2) == b"\x1f\x8b"
        with self.open() as stream:
            self.head = stream.read(_HEAD_BYTES)

    def open(self) -> IO[bytes]:
        return cast(IO[bytes], gzip.open(self.path)) if self.is_gzipped else self.path.open("rb")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """For formats that are read out of order, which gzip allows only by starting over."""
        with self.open() as stream:
            if not self.is_gzipped:
                yield stream
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy

    def text(self, encoding: str, errors: str = "strict") -> IO[str]:
        """The text, with line ends as they are and no byte order mark."""
        stream = io.TextIOWrapper(self.open(), encoding, errors, newline="")
        if self.head.decode(encoding, "ignore").startswith("\ufeff"):
            stream.read(1)
        return stream

    def whole(self) -> bytes:
        self.check_size()
        with self.open() as stream:
            return stream.read()

    def whole_text(self, encoding: str) -> str:
        return self.whole().decode(encoding).removeprefix("\ufeff")

    def check_size(self) -> None:
        """For formats that are read whole. Seeking decompresses without keeping anything."""
        with self.open() as stream:
            stream.seek(limits.WHOLE_FILE_BYTES)
            if stream.read(1):
                raise BadFile(limits.FILE_TOO_LARGE)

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


@contextmanager
def opened(path: Path | None, encoding: str | None) -> Iterator[File]:
    """Standard input and other pipes are copied to disk first, as they can be read only once."""
    if path is not None and path.is_file():
        yield File(path, path.name, encoding)
        return
    with tempfile.TemporaryDirectory(prefix="tdtdb-") as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as target:
            if path is None:
                shutil.copyfileobj(sys.stdin.buffer, target)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, target)
        yield File(copy, path.name if path else "", encoding)
