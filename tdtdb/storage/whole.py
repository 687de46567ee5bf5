"""Files that are whole or absent."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tdtdb.errors import TdtdbError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A name to write to. The file takes the place of `path`, and its permissions, once the block has ended well."""
    target = Path(os.path.realpath(path))
    try:
        with TemporaryDirectory(prefix=_prefix(target), dir=target.parent) as folder:
            draft = Path(folder) / target.name
            yield draft
            with draft.open("ab") as written:
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise TdtdbError(f"{path}: cannot write it ({error.strerror or error}); nothing was changed there") from None


def sweep_drafts(path: Path) -> None:
    """Remove what killed runs left of this file. Only for one who knows that nobody else is writing it."""
    for name in os.listdir(path.parent):
        if name.startswith(_prefix(path)):
            shutil.rmtree(path.parent / name, ignore_errors=True)


def _prefix(path: Path) -> str:
    return f".{path.name}.draft-"
