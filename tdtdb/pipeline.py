"""An ingest: read the sources, store them as pending, then decide their windows."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from tdtdb import components, inputs
from tdtdb.engine.recounting import recount
from tdtdb.engine.running import decide_all
from tdtdb.errors import UsageError
from tdtdb.inputs import ReadOptions
from tdtdb.intake.delivery import delivery
from tdtdb.intake.pending import store_pending
from tdtdb.results import Result
from tdtdb.settings import Settings, choose
from tdtdb.storage import access
from tdtdb.storage.failures import failing_clearly
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience
from tdtdb.workers import Workers, workers

Progress = Callable[[str, int, int | None], None]  # "reading", "counting" or "deciding"; stories done; of how many

_NAMED_REJECTS = 3


@dataclass(frozen=True)
class Ingested(Result):
    """What a call did. The stories added and the topics include those of an interrupted run that it finished."""

    read: int
    repeated: int
    rejected: int
    added: int = 0
    revised: int = 0
    outdated: int = 0  # texts of known stories that are older than their current ones, or the same
    set_aside: int = 0  # stories that could not be decided; they are in `rejects`
    new_topics: int = 0
    continued_topics: int = 0
    new_rejects: int = 0  # those that no earlier call has named
    first_rejects: tuple[str, ...] = ()  # of the new ones
    refused: tuple[str, ...] = ()  # one message for each file of which nothing was kept
    hints: tuple[str, ...] = ()  # what may have been misread in a new file, and the option that mends it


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
        failing_clearly(path),
        workers(scheduler) as pool,
        delivery(sources, options, path.parent, pool, lambda done: progress("reading", done, None)) as delivered,
    ):
        if delivered.refused and not delivered.files and stored is None:
            return Ingested(0, 0, 0, refused=(*delivered.refused,))
        with access.writing(path, None if given is None else settings, patience) as store:
            settings = _settings(path, store.settings(), preset, changes, options.topic_column)
            if components.has_other_terms(store):
                _count_again(store, pool, progress, patience.notify)
            [last] = store.rows("intake/last")
            repeated = store_pending(store, settings, delivered)
            outcome = decide_pending(store, pool, progress, patience.notify) | _new_rejects(store, last["rejects"])
            if any(delivered.hints):
                new_files = store.run("intake/new_files", known=last["files"])["name"].to_pylist()
                outcome["hints"] = delivered.advice(set(new_files))
    return Ingested(delivered.versions.size, repeated, delivered.rejects.size, refused=(*delivered.refused,), **outcome)


def decide_pending(store: Store, pool: Workers, progress: Progress, notify: Callable[[str], None]) -> dict[str, Any]:
    """Decide every pending window, and count what they added."""
    if not (pending := store.rows("pipeline/pending", most=1)):
        return {}
    settings, [first], end = store.settings(), pending, store.rows("intake/last")[0]["version"]
    components.record(store, settings, first["batch"], notify)
    before = first["first_version"] - 1
    with closing(decide_all(store, settings, pool, notify)) as decided:
        for version in decided:
            progress("deciding", version - before, end - before)
    return store.rows("pipeline/outcome", batch=first["batch"], first=before + 1, last=end)[0]


def _count_again(store: Store, pool: Workers, progress: Progress, notify: Callable[[str], None]) -> None:
    notify("this version of tdtdb finds other terms in a text, so the stored stories are counted again, once")
    with store.transaction():
        recount(store, pool, partial(progress, "counting"))
        components.record_tokeniser(store)


def _new_rejects(store: Store, known: int) -> dict[str, Any]:
    named = store.rows("intake/new_rejects", known=known, most=_NAMED_REJECTS)
    return {"new_rejects": named[0]["rejects"], "first_rejects": tuple(row["said"] for row in named)} if named else {}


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


def quiet(stage: str, done: int, total: int | None) -> None:
    pass
