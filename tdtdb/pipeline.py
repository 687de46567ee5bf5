"""An ingest: read the sources, store them as pending, then decide one window a transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tdtdb import components, deciding, inputs
from tdtdb.errors import UsageError
from tdtdb.inputs import ReadOptions
from tdtdb.intake.delivery import Delivery, delivery
from tdtdb.intake.pending import store_pending
from tdtdb.results import Result
from tdtdb.settings import Settings, choose
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience
from tdtdb.workers import Workers, workers

Progress = Callable[[str, int, int | None], None]  # "reading" or "deciding", stories done, and of how many

_NAMED_REJECTS = 3


@dataclass(frozen=True)
class Ingested(Result):
    """What a call did. The stories added and the topics include those of an interrupted run that it finished."""

    read: int
    repeated: int
    rejected: int
    added: int = 0
    revised: int = 0
    new_topics: int = 0
    continued_topics: int = 0
    first_rejects: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()  # one message for each file of which nothing was kept


def ingest(
    path: Path,
    given: Any = None,
    *,
    preset: str | None = None,
    changes: Mapping[str, Any] | None = None,
    options: ReadOptions | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    patience: Patience = access.PATIENT,
) -> Ingested:
    options, progress = options or ReadOptions(), progress or quiet
    sources = [] if given is None else inputs.sources(given)
    sources = [source for source in sources if not (source.path and access.is_part(path, source.path))]
    stored = access.stored_settings(path, patience)
    settings = _settings(path, stored, preset, changes, options.topic_column)
    options = replace(options, topic_column=options.topic_column or settings.topic_column)
    with (
        access.failing_clearly(path),
        workers(scheduler) as pool,
        delivery(sources, options, path.parent, pool, lambda done: progress("reading", done, None)) as delivered,
    ):
        if delivered.refused and not delivered.files and stored is None:
            return _read(delivered, 0)
        with access.writing(path, None if given is None else settings, patience) as store:
            settings = _settings(path, store.settings(), preset, changes, options.topic_column)
            components.require_same_terms(store)
            repeated = store_pending(store, settings, delivered)
            return replace(_read(delivered, repeated), **decide_pending(store, pool, progress, patience.notify))


def decide_pending(store: Store, pool: Workers, progress: Progress, notify: Callable[[str], None]) -> dict[str, Any]:
    """Decide every pending window, and count what they added."""
    pending = store.rows("pipeline/pending")
    if not pending:
        return {}
    settings = store.settings()
    components.record(store, settings, pending[0]["batch"], notify)
    start, end = pending[0]["first_version"], pending[-1]["last_version"]
    versions = (store.run("pipeline/versions", first=w["first_version"], last=w["last_version"]) for w in pending)
    for window, (rows, prepared) in zip(
        pending, pool.ahead(partial(deciding.prepare, settings), versions), strict=True
    ):
        with store.transaction():
            deciding.decide(store, settings, window["batch"], rows, prepared)
        progress("deciding", window["last_version"] - start + 1, end - start + 1)
        store.give_way()
    return store.rows("pipeline/outcome", batch=pending[0]["batch"], version=start)[0]


def _settings(
    path: Path, stored: Settings | None, preset: str | None, changes: Mapping[str, Any] | None, topic_column: str | None
) -> Settings:
    """Those asked for, which must be the stored ones. The column of given topics may have another name in each file."""
    wanted = choose(preset, changes, stored)
    wanted = replace(wanted, topic_column=wanted.topic_column or topic_column)
    if stored is not None and wanted != stored:
        old, new = stored.as_text(), wanted.as_text()
        differences = ", ".join(f"{key}={old[key] or 'unset'}, not {new[key]}" for key in old if old[key] != new[key])
        raise UsageError(f"{path} was made with {differences}; `tdtdb rebuild` makes a copy under other settings")
    return wanted


def _read(delivered: Delivery, repeated: int) -> Ingested:
    rejects = delivered.rejects
    first = rejects.take(np.arange(min(rejects.size, _NAMED_REJECTS))).to_pylist() if rejects.size else []
    named = tuple(f"{row['file']} line {row['line']}: {row['reason']}" for row in first)
    return Ingested(delivered.versions.size, repeated, rejects.size, first_rejects=named, refused=(*delivered.refused,))


def quiet(stage: str, done: int, total: int | None) -> None:
    pass
