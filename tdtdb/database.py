"""The Python API. Each verb opens the file, does its work and closes it; it imports only what it needs."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa

from tdtdb.errors import UsageError
from tdtdb.queries import digest, hints, names, topics, watchlists
from tdtdb.queries.delivery import delivered
from tdtdb.queries.filters import Filter
from tdtdb.queries.lookup import Moment, moment, story_number, storyline_id, topic_id
from tdtdb.queries.query import either
from tdtdb.storage import access
from tdtdb.storage.store import Store
from tdtdb.storage.turns import Patience

if TYPE_CHECKING:
    from tdtdb.evaluation import Evaluation
    from tdtdb.maintenance.corrections import Corrected, Merged, Moved
    from tdtdb.maintenance.forget import Forgotten
    from tdtdb.maintenance.status import Status
    from tdtdb.pipeline import Ingested, Progress
    from tdtdb.queries.explain import Explanation, Link
    from tdtdb.queries.topics import Topic
    from tdtdb.research.tuning import Tuning

Place = str | os.PathLike[str]
Id = str | int
Searches = str | Iterable[str] | None  # several are joined by OR


class Database:
    def __init__(
        self,
        path: Place,
        *,
        wait: float | None = None,
        notify: Callable[[str], None] | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.path = Path(path).expanduser()
        self._patience = Patience(wait, notify or (lambda message: None))
        self._progress = progress or (lambda stage, done, total: None)

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"tdtdb.open({str(self.path)!r})"

    def close(self) -> None:
        """The file is never held between calls, so there is nothing to release."""

    def ingest(
        self,
        stories: Any = None,
        *,
        preset: str | None = None,
        settings: Mapping[str, Any] | None = None,
        topic_column: str | None = None,
        columns: Mapping[str, str] | None = None,
        timezone: str | None = None,
        date_order: str | None = None,
        encoding: str | None = None,
        segment: bool = False,
        scheduler: str | None = None,
    ) -> Ingested:
        """Read paths, an Arrow table, a data frame or dicts, and decide every story. With none, resume.

        With `segment`, each row or file is a transcript, to be cut into stories.
        """
        from tdtdb import pipeline
        from tdtdb.inputs import ReadOptions

        return pipeline.ingest(
            self.path,
            stories,
            preset=preset,
            changes=settings,
            options=ReadOptions(columns or {}, topic_column, timezone, date_order, encoding, segment),
            scheduler=scheduler,
            progress=self._progress,
            patience=self._patience,
        )

    def digest(
        self,
        *,
        unread: bool = False,
        mark_read: bool = False,
        since: Moment = None,
        until: Moment = None,
        topic: Id | None = None,
        search: Searches = None,
        where: str | None = None,
        watch: str | None = None,
        words: int | None = None,
        language: str | None = None,
        format: Literal["markdown", "atom"] | None = None,
        deliver: Callable[[Any], object] | None = None,
    ) -> Any:
        """What is new, a sentence a row. `words` is 1,000 unless `unread`; 0 is no limit.

        A topic that has sentences in `language` is told in it.
        The result is an Arrow table, or with `format` a text. `deliver` is called with it before the sentences count
        as read. If it raises, they stay unread.
        """
        if format not in (None, "markdown", "atom"):
            raise UsageError(f"format cannot be {format!r}; give 'markdown' or 'atom', or leave it out for a table")
        wanted = _filter(since, until, search, where)
        words = _count(words, "words", 0 if unread else digest.FIVE_MINUTES)
        only = None if topic is None else str(topic)
        with delivered(self.path, wanted, watch, only, words, unread, mark_read, self._patience, language) as told:
            if format:
                from tdtdb.output.digests import as_document

                told = as_document(told, format, self.path.stem)
            if deliver:
                deliver(told)
        return told

    def topics(
        self, *, search: Searches = None, where: str | None = None, trending: bool = False, limit: int | None = None
    ) -> pa.Table:
        """The topics, largest first; or those about a search, then those that mention it; or those that are rising."""
        listed = topics.trending_topics if trending else topics.topics
        with self._reading() as store:
            return listed(store, _filter(None, None, search, where), _count(limit, "limit", 0))

    def storylines(self, *, search: Searches = None, where: str | None = None, limit: int | None = None) -> pa.Table:
        """The running stories, in the order of `topics`."""
        with self._reading() as store:
            return _limited(topics.storylines(store, _filter(None, None, search, where)), limit)

    def timeline(
        self,
        *,
        storyline: Id | None = None,
        topic: Id | None = None,
        search: Searches = None,
        where: str | None = None,
        since: Moment = None,
        until: Moment = None,
        days: int | None = None,
    ) -> pa.Table:
        """What happened on the days that mattered most, a sentence a row. `days` is 15; 0 is all."""
        from tdtdb.queries.timeline import timeline

        wanted = _filter(since, until, search, where)
        if storyline is None and topic is None and not wanted.without_dates():
            raise UsageError("say what the timeline is of, with --storyline, --topic, --search or --where")
        with self._reading() as store:
            topic = None if topic is None else topic_id(store, topic)
            storyline = None if storyline is None else storyline_id(store, storyline)
            return timeline(store, wanted, topic, storyline, _count(days, "days", 15))

    def names(
        self,
        *,
        since: Moment = None,
        until: Moment = None,
        search: Searches = None,
        where: str | None = None,
        trending: bool = False,
        limit: int | None = None,
    ) -> pa.Table:
        """The people, places and organisations in the most stories, or those that are rising."""
        with self._reading() as store:
            return _limited(names.names(store, _filter(since, until, search, where), trending), limit)

    def watch(
        self, name: str | None = None, *, search: Searches = None, where: str | None = None, remove: bool = False
    ) -> pa.Table:
        """Save, edit or remove a watchlist. Gives them all, or with a name alone that one."""
        edits = search is not None or where is not None
        if (name is None and (edits or remove)) or (edits and remove):
            raise UsageError("give a watchlist's name, with --search or --where to save it, or --remove to drop it")
        if name is not None and edits:
            with self._reading() as store:  # which can do no harm with a user's SQL
                row = watchlists.checked(store, name, "" if search in ("", [""]) else either(search), where)
            with self._writing() as store:
                watchlists.save(store, row)
        elif name is not None and remove:
            with self._writing() as store:
                watchlists.remove(store, name)
        with self._reading() as store:
            if name is None or edits or remove:
                return watchlists.listed(store)
            return pa.Table.from_pylist([watchlists.saved(store, name)], watchlists.listed(store).schema)

    def topic(self, id: Id, *, words: int | None = None) -> Topic:
        """One topic's stories and timeline. `words` shortens the timeline to the days that mattered most."""
        with self._reading() as store:
            return topics.topic(store, topic_id(store, id), _count(words, "words", 0))

    def sql(self, query: str) -> pa.Table:
        """A read-only query."""
        with self._reading() as store:
            return hints.query(store, query)

    def explain(self, story: Id) -> Explanation:
        """Why a story went where it did, and why each of its sentences was told or held back."""
        from tdtdb.queries.explain import explain

        with self._reading() as store:
            return explain(store, story_number(store, story))

    def link(self, a: Id, b: Id) -> Link:
        """Whether two stories are on one event."""
        from tdtdb.queries.explain import link

        with self._reading() as store:
            return link(store, story_number(store, a), story_number(store, b))

    def track(self, *stories: Id | Iterable[Id], text: str | None = None, threshold: float | None = None) -> pa.Table:
        """The later stories, scored against these examples or this text."""
        from tdtdb.queries.tracking import track

        ids = [id for some in stories for id in _several(some)]
        if not ids and not text:
            raise UsageError("give the ids of example stories, or --text")
        with self._reading() as store:
            return track(store, [story_number(store, id) for id in ids], text, threshold)

    def export(
        self, folder: Place, *, since: Moment = None, until: Moment = None, where: str | None = None
    ) -> pa.Table:
        """Write one Parquet file for each public view."""
        from tdtdb.output.export import export

        with access.scanning(self.path, self._patience) as store:
            return export(store, self.path, Path(folder), _filter(since, until, None, where))

    def report(
        self,
        file: Place,
        *,
        since: Moment = None,
        until: Moment = None,
        search: Searches = None,
        where: str | None = None,
    ) -> Path:
        """Write one page that opens from disk."""
        from tdtdb.report.page import write_report

        with self._reading() as store:
            write_report(store, self.path, Path(file), _filter(since, until, search, where))
        return Path(file)

    def evaluate(
        self,
        *,
        topics: Any = None,
        events: Any = None,
        off_topic: bool | None = None,
        budget: int | None = None,
        plot: Place | None = None,
    ) -> Evaluation:
        """The papers' measures, against topic labels or event labels. A plot of topics needs a run of `tune`."""
        from tdtdb.research.evaluating import evaluate

        picture = self._picture(plot)
        with self._reading() as store:
            result = evaluate(store, topics, events, off_topic, _count(budget, "budget", 0), picture)
        if picture and topics is not None:
            self.tune(topics, off_topic=off_topic, plot=picture)
        return result

    def tune(
        self,
        topics: Any,
        *,
        grid: Mapping[str, Any] | None = None,
        preset: str | None = None,
        measure: str | None = None,
        off_topic: bool | None = None,
        scheduler: str | None = None,
        plot: Place | None = None,
    ) -> Tuning:
        """The topic measures over a grid of settings, such as {"threshold": [0.3, 0.5], "freeze_days": [5, 15]}."""
        from tdtdb.output.plots import plot_costs
        from tdtdb.research.tuning import tune

        picture = self._picture(plot)
        result = tune(
            self.path, topics, grid or {}, preset, measure, off_topic, scheduler, self._progress, self._patience
        )
        if picture:
            plot_costs(result.grid, picture, measure or "detection_cost")
        return result

    def status(self) -> Status:
        """What is there, and what is pending."""
        from tdtdb.maintenance.status import status

        with self._reading() as store:
            return status(store, self.path)

    def check(self) -> pa.Table:
        """A row for each invariant: whether it holds, and what differs."""
        from tdtdb.maintenance.check import check

        with access.scanning(self.path, self._patience) as store:
            return check(store)

    def rebuild(self, new: Place, *, preset: str | None = None, settings: Mapping[str, Any] | None = None) -> Ingested:
        """The stored stories again, in a new database, under other settings."""
        from tdtdb.maintenance.rebuild import rebuild

        return rebuild(self.path, Path(new), preset, settings, self._progress, self._patience)

    def merge(self, a: Id, b: Id) -> Merged:
        """Put topic `a` into topic `b`. The id `a` leads to `b` from then on."""
        from tdtdb.maintenance.corrections import merge

        with self._writing() as store:
            return merge(store, a, b)

    def move(self, *stories: Id | Iterable[Id], to: Id) -> Moved:
        """Put stories, with their copies, into a topic; or with `to="new"` into one of their own."""
        from tdtdb.maintenance.corrections import move

        with self._writing() as store:
            return move(store, [id for some in stories for id in _several(some)], to)

    def rename(self, topic: Id, label: str) -> Corrected:
        """Give a topic a label of your own. An empty one takes it back."""
        from tdtdb.maintenance.corrections import rename

        with self._writing() as store:
            return rename(store, topic, label)

    def mute(self, topic: Id, *, undo: bool = False) -> Corrected:
        """Keep a topic out of digests, or let it back."""
        from tdtdb.maintenance.corrections import mute

        with self._writing() as store:
            return mute(store, topic, undo)

    def forget(
        self, *, id: Id | Iterable[Id] = (), source: str | Iterable[str] = (), before: Moment = None, yes: bool = False
    ) -> Forgotten:
        """Remove stories for good. Without `yes`, only show what would go."""
        from tdtdb.maintenance.forget import forget

        access.stored_settings(self.path, self._patience)
        return forget(self.path, _several(id), _several(source), moment(before, "before"), yes, self._patience)

    def _reading(self) -> AbstractContextManager[Store]:
        return access.reading(self.path, self._patience)

    def _writing(self) -> AbstractContextManager[Store]:
        access.stored_settings(self.path, self._patience)
        return access.writing(self.path, None, self._patience)

    def _picture(self, plot: Place | None) -> Path | None:
        from tdtdb.output.guard import require_free
        from tdtdb.output.plots import check_plot

        if plot is None:
            return None
        check_plot(Path(plot))
        with self._reading() as store:
            require_free(store, self.path, Path(plot))
        return Path(plot)


def _filter(since: Moment, until: Moment, search: Searches, where: str | None) -> Filter:
    return Filter(moment(since, "since"), moment(until, "until"), either(search), where)


def _several(given: Id | Iterable[Id]) -> list[str]:
    return [str(given)] if isinstance(given, str) or not isinstance(given, Iterable) else list(map(str, given))


def _limited(rows: pa.Table, limit: int | None) -> pa.Table:
    shown = rows[: _count(limit, "limit", 0) or len(rows)]
    return shown.replace_schema_metadata({"left_out": str(len(rows) - len(shown))})


def _count(given: int | None, name: str, default: int) -> int:
    if given is not None and (not isinstance(given, int) or given < 0):
        raise UsageError(f"--{name} cannot be {given!r}; give a whole number, or 0 for no limit")
    return default if given is None else min(given, 1 << 40)
