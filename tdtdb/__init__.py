"""Groups a news stream into topics, and tells only what is new in each."""

import os
import sys
from typing import TYPE_CHECKING, Any

from tdtdb.errors import InputError, TdtdbError, UsageError

if TYPE_CHECKING:
    from tdtdb.database import Database

__version__ = "0.1.0"
__all__ = ["InputError", "TdtdbError", "UsageError", "open"]


def open(path: str | os.PathLike[str], **options: Any) -> Database:
    """The database in this file, which the first ingest creates. The options are `wait`, `notify` and `progress`."""
    from tdtdb.database import Database

    if "IPython" in sys.modules:
        from tdtdb.notebook import show_arrow_as_html

        show_arrow_as_html()
    return Database(path, **options)
