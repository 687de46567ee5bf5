"""A zip archive is read as a folder is."""

import os
from functools import lru_cache
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from tdtdb.inputs import limits

_OFFICE = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}


def members(path: Path) -> list[ZipInfo] | None:
    """Its files, by name. None for any other file, and for an archive that is damaged or unpacks past the limit."""
    try:
        with path.open("rb") as stream:
            if stream.read(4) != b"PK\x03\x04":
                return None
            with ZipFile(stream) as archive:
                found = sorted((one for one in archive.infolist() if not one.is_dir()), key=lambda one: one.filename)
            most = limits.unpacked_bytes(os.fstat(stream.fileno()).st_size)
    except OSError, ValueError, NotImplementedError, BadZipFile:
        return None
    is_office = any(member.filename in _OFFICE for member in found)
    return None if is_office or sum(member.file_size for member in found) > most else found


def open_member(path: Path, member: ZipInfo) -> IO[bytes]:
    status = path.stat()
    return _archive(path.absolute(), status.st_mtime_ns, status.st_size).open(member)


def release() -> None:
    """Lets go of the archives that were read last."""
    _archive.cache_clear()


@lru_cache(maxsize=2)
def _archive(path: Path, *state: int) -> ZipFile:
    """Kept open, since opening takes time in proportion to its members."""
    return ZipFile(path)
