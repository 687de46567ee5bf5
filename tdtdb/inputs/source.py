"""What there is to read: files, the files below folders and in zip archives, standard input, a table or dicts."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipInfo

from tdtdb.errors import UsageError
from tdtdb.inputs import dates, zips

_PASSED_OVER = {"_SUCCESS", "_metadata", "_common_metadata", "__MACOSX", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Source:
    """One thing to read. With neither a path nor rows, it is standard input."""

    name: str
    path: Path | None = None
    rows: Any = field(default=None, repr=False, compare=False)
    member: ZipInfo | None = None  # of the zip archive at `path`

    @property
    def day(self) -> str | None:
        """That of a folder such as `date=2024-04-02` or `year=2024/month=4/day=2`, or else that in the file's name."""
        if self.path is None:
            return None
        path = self.path.absolute() / (self.member.filename.lstrip("/") if self.member else "")
        folders = dict(folder.lower().split("=", 1) for folder in path.parent.parts if "=" in folder)
        in_parts = "-".join(folders.get(part, "").zfill(2) for part in ("year", "month", "day"))
        named = [value for name, value in folders.items() if re.search("date|day|^d[st]$", name)]
        return next(filter(None, map(dates.in_name, [*named, in_parts, path.name, self.path.name])), None)


def sources(given: Any) -> list[Source]:
    """The sources in a path, a list of paths, an Arrow table or stream, or an iterable of dicts."""
    if isinstance(given, str | os.PathLike):
        return list(_below(os.fsdecode(given)))
    if hasattr(given, "__arrow_c_stream__"):
        return [Source("<table>", rows=given)]
    if isinstance(given, Mapping):
        return [Source("<dicts>", rows=[given])]
    if isinstance(given, bytes) or hasattr(given, "read") or not isinstance(given, Iterable):
        raise UsageError(f"cannot read a {type(given).__name__}; give paths, an Arrow table or dicts")
    items = iter(given)
    for first in items:
        if isinstance(first, str | os.PathLike) or hasattr(first, "__arrow_c_stream__"):
            return [source for item in chain([first], items) for source in sources(item)]
        return [Source("<dicts>", rows=chain([first], items) if items is given else given)]
    return []


def _below(name: str, above: frozenset[str] = frozenset()) -> Iterator[Source]:
    if name == "-":
        yield Source("<stdin>")
        return
    try:
        entries = sorted(os.listdir(name))
    except OSError, ValueError:  # a file; or something whose reading will say what is wrong
        yield from _in_file(name.encode(errors="backslashreplace").decode(), Path(name))
        return
    real = os.path.realpath(name)
    if real not in above:  # a link may lead back up
        for entry in entries:
            path = os.path.join(name, entry)
            if not (_is_passed_over(entry) or _is_special(path)):
                yield from _below(path, above | {real})


def _in_file(name: str, path: Path) -> list[Source]:
    if not os.path.isfile(path) or (members := zips.members(path)) is None:
        return [Source(name, path)]
    wanted = [member for member in members if not any(map(_is_passed_over, member.filename.split("/")))]
    return [Source(f"{name}/{member.filename}", path, member=member) for member in wanted]


def _is_passed_over(name: str) -> bool:
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name in _PASSED_OVER


def _is_special(path: str) -> bool:
    """A pipe, socket or device may never end, so it is read only if it is named."""
    return not (os.path.isfile(path) or os.path.isdir(path)) and os.path.exists(path)
