"""The stories that --since, --until, --search and --where choose."""

from dataclasses import dataclass
from datetime import datetime
from itertools import product

import pyarrow as pa

from tdtdb.errors import UsageError, require_text
from tdtdb.queries.hints import explaining
from tdtdb.storage.store import Store
from tdtdb.text.words import terms_of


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


def chosen_stories(store: Store, wanted: Filter, first: int = 0, id_is_topic: bool = False) -> pa.Table:
    """`story`, `id` and `topic` of those from number `first` on. A search takes in the whole of each topic it hits."""
    span = {"since": wanted.since, "until": wanted.until, "first": first}
    if wanted.where is None:
        stories = store.run("queries/dated_stories", **span)
    else:
        rows = store.relation("queries/filterable", id_is_topic=id_is_topic, **span)
        with explaining(store, wanted.where, [name for name in rows.columns if name not in ("number", "version")]):
            found = rows.filter(wanted.where).select("number", "version", "story", "topic").to_arrow_table()
        stories = found.rename_columns(["story", "version", "id", "topic"])
    if wanted.search is not None:
        sought = _sought(wanted.search, store.run("queries/languages")["language"].to_pylist())
        has_literals = sought["literal"].null_count < len(sought)
        stories = store.run("queries/search", candidates=stories, sought=sought, has_literals=has_literals)
    return stories


def _sought(search: str, languages: list[str]) -> pa.Table:
    """Words are found by their stems. One that has none, or is one character of a pair, is found as it is written."""
    rows: list[dict[str, str]] = []
    for code, word in product(languages, search.split()):
        stems = [] if len(word) == 1 and not word.isascii() else [stem for stem, _ in terms_of(word, code)]
        found = [{"language": code, "stem": stem} for stem in stems] or [{"language": code, "literal": word}]
        rows += [row for at, row in enumerate(found) if row not in rows + found[:at]]
    return pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(("language", "stem", "literal"), pa.string())))
