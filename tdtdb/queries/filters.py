"""The stories that --since, --until, --search and --where choose."""

from dataclasses import dataclass, replace
from datetime import datetime

import pyarrow as pa

from tdtdb.errors import UsageError, require_text
from tdtdb.queries.hints import explaining
from tdtdb.queries.query import parse
from tdtdb.storage.store import Store


@dataclass(frozen=True)
class Filter:
    since: datetime | None = None
    until: datetime | None = None
    search: str | None = None
    where: str | None = None

    def __post_init__(self) -> None:
        require_text(self.search, self.where)
        if self.since and self.until and self.since > self.until:
            raise UsageError("--since is after --until; swap them")
        for option, text in (("search", self.search), ("where", self.where)):
            if text is not None and not text.strip():
                raise UsageError(f"--{option} is empty; give it some text, or leave it out")

    def __bool__(self) -> bool:
        return self != Filter()

    def without_dates(self) -> Filter:
        return replace(self, since=None, until=None)

    def within(self, search: str | None, where: str | None) -> Filter:
        """What these conditions take too."""
        return replace(self, search=_both(self.search, search), where=_both(self.where, where))


def _both(one: str | None, other: str | None) -> str | None:
    """SQL and the query language write this alike. The line breaks end any comment."""
    return f"({one}\n) AND ({other}\n)" if one and other else one or other


def chosen_stories(store: Store, wanted: Filter, first: int = 0, id_is_topic: bool = False) -> pa.Table:
    """`story`, `id` and `topic` of those from number `first` on; and `is_about`, if they are about a search."""
    span = {"since": wanted.since, "until": wanted.until, "first": first}
    stories = store.run("queries/dated_stories", **span)
    if wanted.where is not None:
        with_names = "names" in wanted.where.lower()  # they are slow to gather
        rows = store.relation(
            "queries/filterable", id_is_topic=id_is_topic, with_names=with_names, named=stories, **span
        )
        with explaining(store, wanted.where, [name for name in rows.columns if name not in ("number", "version")]):
            found = rows.filter(wanted.where).select("number", "version", "story", "topic").to_arrow_table()
        stories = found.rename_columns(["story", "version", "id", "topic"])
    if wanted.search is None:
        return stories.append_column("is_about", pa.repeat(False, len(stories)))
    from tdtdb.queries.search import Search

    search = Search(store, parse(wanted.search), stories)
    return stories.append_column("is_about", [search.is_about]).filter(search.matches)
