"""What there is to read: files, the files below folders, standard input, a table or dicts."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from tdtdb.errors import UsageError

_PASSED_OVER = {"_SUCCESS", "_metadata", "_common_metadata", "__MACOSX", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Source:
    """One thing to read. With neither a path nor rows, it is standard input."""

    name: str
    path: Path | None = None
    rows: Any = field(default=None, repr=False, compare=False)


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
        yield Source(name.encode(errors="backslashreplace").decode(), Path(name))
        return
    real = os.path.realpath(name)
    if real not in above:  # a link may lead back up
        for entry in entries:
            path = os.path.join(name, entry)
            if not (entry.startswith((".", "~$")) or entry in _PASSED_OVER or _is_special(path)):
                yield from _below(path, above | {real})


def _is_special(path: str) -> bool:
    """A pipe, socket or device may never end, so it is read only if it is named."""
    return not (os.path.isfile(path) or os.path.isdir(path)) and os.path.exists(path)
