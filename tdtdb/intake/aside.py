"""No story may wedge a database: a window that fails is halved until the story at fault stands alone."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from tdtdb.storage.store import Store


def narrow(store: Store, window: dict[str, Any], error: Exception, notify: Callable[[str], None]) -> None:
    """Halve a pending window or, if it holds one version, move that to `rejects`, whole and with the reason."""
    first, last = window["first_version"], window["last_version"]
    cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
    about = {"middle": (first + last) // 2, "reason": f"set aside, as it could not be decided ({cause})"}
    if first < last:
        notify(f"a window of {last - first + 1:,} stories could not be decided ({cause}), and is tried in halves")
    with store.transaction():
        store.run("intake/halve" if first < last else "intake/set_aside", failed=pa.Table.from_pylist([window | about]))
