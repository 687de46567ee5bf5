"""No output may take the place of the database or of an input."""

import os
from pathlib import Path

from tdtdb.errors import TdtdbError
from tdtdb.storage import access
from tdtdb.storage.store import Store


def require_free(store: Store, database: Path, target: Path) -> None:
    if access.is_part(database, target):
        raise TdtdbError(f"{target} is the database itself; write somewhere else")
    if target.exists() and store.rows("queries/inputs", path=os.path.realpath(target)):
        raise TdtdbError(f"{target} is an input of this database, and is not overwritten; write somewhere else")
    if target.is_dir():
        raise TdtdbError(f"{target} is a folder; give the name of a file")
