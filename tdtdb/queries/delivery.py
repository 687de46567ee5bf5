"""Hands a digest over, and only then counts it as read."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pyarrow as pa

from tdtdb.errors import UsageError
from tdtdb.queries import watchlists
from tdtdb.queries.digest import digest
from tdtdb.queries.filters import Filter
from tdtdb.queries.lookup import topic_id
from tdtdb.queries.unread import Place, place_of, reader_name, record, watchlist_reader
from tdtdb.storage import access
from tdtdb.storage.turns import Patience


@contextmanager
def delivered(
    path: Path,
    wanted: Filter,
    watch: str | None,
    topic: str | None,
    words: int,
    unread: bool,
    mark_read: bool,
    patience: Patience,
    language: str | None,
) -> Iterator[pa.Table]:
    """The reader moves on if the block ends well: past the rows, or with `mark_read` past all that its filters take."""
    language = None if language is None else _code_of(language)
    with ExitStack() as turn:
        if moves := unread or mark_read:
            turn.enter_context(access.delivering(path, patience))
        with access.reading(path, patience) as store:
            reader = reader_name(wanted, topic)
            if watch is not None:
                saved = watchlists.saved(store, watch)
                reader, wanted = watchlist_reader(saved["name"]), wanted.within(saved["search"], saved["where"])
            place = place_of(store, reader) if moves else None
            leads_to = None if topic is None else topic_id(store, topic)
            told = digest(store, wanted, leads_to, words, place if unread else None, language)
            waiting = digest(store, wanted, leads_to, 1, place, language) if mark_read and not unread else told
        rest = "read" if mark_read else "unread" if unread else ""
        yield told.rows.replace_schema_metadata(told.rows.schema.metadata | {b"rest": rest.encode()})
        read, last = waiting.backlog if mark_read else told.shown, told.last_window
        if place and (len(read) or last > place.seen_through):
            # A filter or a muting may let a sentence pass later, so a reader with one is never through.
            is_through = not wanted and topic is None and len(read) == len(waiting.backlog) and not waiting.has_muted
            with access.visiting(path, patience) as store:
                record(store, Place(place.reader, last if is_through else place.read_through, last), read)


def _code_of(language: str) -> str:
    from tdtdb.text.detection import code_named

    if not (code := code_named(str(language))):
        raise UsageError(f"no language is called {language!r}; give a code such as en or zh")
    return code
