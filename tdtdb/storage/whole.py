"""Files that are whole or absent. Each is written in a hidden folder beside its place, called its draft."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

from tdtdb.errors import TdtdbError

_DRAFT = re.compile(r"\..+\.draft-\w{8}", re.DOTALL)
_LOCK = "in-use.lock"


@contextmanager
def whole_file(path: Path, source: Path | None = None) -> Iterator[Path]:
    """A name to write to. The file takes the place of `path`, and its permissions, once the block has ended well."""
    target = Path(os.path.realpath(path))
    with _draft(path, target.parent, source) as folder:
        yield (draft := folder / _plain(target.name))
        _put_in_place({draft: target})


@contextmanager
def whole_folder(path: Path, source: Path) -> Iterator[Path]:
    """A folder to write files in. A new one appears at once; in an old one they replace others in one quick run."""
    target = Path(os.path.realpath(path))
    with _draft(path, target if target.exists() else target.parent, source) as folder:
        (draft := folder / "files").mkdir()
        yield draft
        if target.exists():
            _put_in_place({file: Path(os.path.realpath(target / file.name)) for file in draft.iterdir()})
        else:
            for file in draft.iterdir():
                _flush(file)
            draft.rename(target)


def scratch_folder(source: Path) -> AbstractContextManager[Path]:
    """For passing copies of a database's stories: beside it if that can be written, as memory may hold /tmp."""
    beside = Path(os.path.realpath(source)).parent
    is_fit = os.access(beside, os.W_OK) and "?" not in str(beside)
    return _draft(source, beside if is_fit else Path(gettempdir()), source)


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts that killed runs left here, or linked to from here. They may hold any story's text."""
    for entry in [folder / name for name in os.listdir(folder) if _DRAFT.fullmatch(name)]:
        draft = entry.resolve()
        with suppress(OSError):  # as when it is in use
            if _DRAFT.fullmatch(draft.name) and draft.is_dir() and set(os.listdir(draft)) - {_LOCK}:
                with FileLock(draft / _LOCK, timeout=0):
                    shutil.rmtree(draft)
            if not draft.exists() and entry.is_symlink():
                entry.unlink()


@contextmanager
def _draft(path: Path, place: Path, source: Path | None) -> Iterator[Path]:
    """It is locked while in use. A link to it lies beside the database that it copies from, for `forget` to follow."""
    try:
        with TemporaryDirectory(prefix=f".{_plain(path.name) or 'folder'}.draft-", dir=place) as name:
            folder = Path(name)
            link = Path(os.path.realpath(source or folder)).with_name(folder.name)
            with suppress(OSError):  # it is that folder already, or one that cannot be written
                link.symlink_to(folder)
            try:
                with FileLock(folder / _LOCK):
                    yield folder
            finally:
                if link.is_symlink():
                    link.unlink()
    except OSError as error:
        raise TdtdbError(f"{path}: cannot write it ({error.strerror or error}); nothing was changed there") from None


def _put_in_place(targets: dict[Path, Path]) -> None:
    for draft, target in targets.items():
        _flush(draft)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
    try:
        for draft, target in targets.items():
            draft.replace(target)
    except KeyboardInterrupt:  # old files must not stay among new ones
        for draft in filter(Path.exists, targets):
            draft.replace(targets[draft])
        raise


def _flush(file: Path) -> None:
    with file.open("ab") as written:
        os.fsync(written.fileno())


def _plain(name: str) -> str:
    """DuckDB cannot write below a folder with a question mark in its name."""
    return name.replace("?", "_")
