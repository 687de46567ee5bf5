"""Turns a chunk of rows into stories and rejects, by the same rules for every format."""

from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, cleaning, credentials, fields, limits, urls, values
from tdtdb.inputs.chunks import Chunk, Reject
from tdtdb.inputs.fields import Column
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadValue
from tdtdb.inputs.published import DateColumns
from tdtdb.inputs.schema import REJECTS, SCHEMA, Rows


class Draft:
    """A chunk whose columns are chosen. Its dates can be looked at before the file's date order is known."""

    def __init__(self, chunk: Chunk, options: ReadOptions) -> None:
        self.chunk = chunk
        self.choice = fields.choose(chunk.columns, options)
        self._options = options
        self._none_is_null = fields.is_news_please(chunk.columns)
        self._size = len(chunk.lines)
        self._spent: dict[Column, pa.Array] = {}  # the rows in which a column has nothing left for `extra`
        self._reasons: dict[int, str] = {}
        columns = {column: self._strings(column) for column in self.choice.get("published", ())}
        clock = self.choice.get("clock", [None])[0]
        self.dates = DateColumns(columns, self._strings(clock) if clock else None, chunk.lines, options.zone)

    def finish(self, date_order: str | None, file_days: list[str | None]) -> Rows:
        story = {field: self._field(field) for field in ("id", "title", "source", "url", "topic")}
        story["sentences"], story["text"] = self._body()
        self._reject(pc.and_(story["title"].is_null(), story["text"].is_null()), "neither a title nor a text")
        removed = pc.match_substring_regex(story["title"], r"^\[Removed\]$")
        self._reject(removed, "a [Removed] placeholder, not a story")
        if self._options.topic_column:
            self._reject(story["topic"].is_null(), f"no topic in the column {self._options.topic_column!r}")
        story["published"], story["updated"] = self._published(date_order, file_days), self._updated(date_order)
        for field in ("id", "source", "url"):
            suspect = pc.match_substring_regex(story[field], "://.*[@=]")
            clean = credentials.text_without if field == "source" else credentials.link_without
            story[field] = arrays.mend(story[field], suspect, clean)
        story["extra"] = self._extra()
        self._reject_oversized([array for array in story.values() if array.type == pa.string()])
        story["address"] = arrays.mend(story["url"], story["url"].is_valid(), urls.address)
        story["line"] = arrays.integers(self.chunk.lines)
        table = pa.Table.from_arrays([story[name] for name in SCHEMA.names], schema=SCHEMA)
        if self._reasons:
            table = table.filter(arrays.flags(index not in self._reasons for index in range(self._size)))
        return Rows(table, self._rejects(story))

    def _strings(self, column: Column) -> pa.Array:
        written = self.chunk.strings(column)
        found = cleaning.trimmed(written)
        if self._none_is_null:
            found = arrays.without(found, pc.match_substring_regex(found, "^None$"))
        self._spend(column, pc.and_(written.is_valid(), found.is_null()))
        return found

    def _field(self, field: str, known: pa.Array | None = None) -> pa.Array:
        """Each row's first candidate that is filled, unless its value is known already."""
        result = pa.nulls(self._size, pa.string()) if known is None else known
        for column in self.choice.get(field, ()):
            if not result.null_count:
                break
            found = self._strings(column)
            self._spend(column, pc.and_(result.is_null(), found.is_valid()))
            found = cleaning.prose(found) if field in ("title", "text") else found
            result = found if result.null_count == self._size else pc.coalesce(result, found)
        return result

    def _body(self) -> tuple[pa.Array, pa.Array]:
        """The sentences and the text. Where a row has both, the sentences are the body."""
        if "sentences" not in self.choice:
            return pa.nulls(self._size, SCHEMA.field("sentences").type), self._field("text")
        column = self.choice["sentences"][0]
        sentences = self.chunk.sentences(column)
        self._spend(column, sentences.is_valid())
        joined = pc.binary_join(sentences, arrays.strings(["\n"])[0])
        blank = pc.match_substring_regex(joined, r"^[\s\pZ]*$")
        for other in self.choice.get("text", ()):  # a text that says anything else is kept in `extra`
            self._spend(other, arrays.is_true(pc.equal(self._strings(other), joined)))
        return arrays.without(sentences, blank), self._field("text", arrays.without(joined, blank))

    def _published(self, order: str | None, file_days: list[str | None]) -> pa.Array:
        found = self.dates.resolve(order, file_days)
        self._reasons = found.problems | self._reasons
        for column, mask in found.used.items():
            self._spend(column, mask)
        return found.moments

    def _updated(self, order: str | None) -> pa.Array:
        """Null where it cannot be read. It stays in `extra` too, as the views have no column for it."""
        if "updated" not in self.choice:
            return pa.nulls(self._size, SCHEMA.field("updated").type)
        columns = {column: self._strings(column) for column in self.choice["updated"]}
        return DateColumns(columns, None, self.chunk.lines, self._options.zone).resolve(order).moments

    def _extra(self) -> pa.Array:
        """Whatever else each row holds, as JSON."""
        spent = self._spent
        names = {col[0] for col in self.chunk.columns if col not in spent or spent[col].true_count < self._size}
        if not names:
            return pa.nulls(self._size, pa.string())
        rows = self.chunk.rows(names)
        for column, mask in spent.items():
            if column[0] in names:
                for index in arrays.where(mask):
                    rows[index] = _dropped(rows[index], column)
        blanks = ("", "None") if self._none_is_null else ("",)
        found: list[str | None] = []
        for index, row in enumerate(rows):
            try:
                found.append(values.as_json_object(row, blanks))
            except BadValue as problem:
                self._reasons[index] = str(problem)
                found.append(None)
        return arrays.strings(found)

    def _spend(self, column: Column, mask: pa.Array) -> None:
        self._spent[column] = pc.or_(self._spent[column], mask) if column in self._spent else mask

    def _reject(self, mask: pa.Array, reason: str) -> None:
        for index in arrays.where(mask):
            self._reasons.setdefault(index, reason)

    def _reject_oversized(self, texts: list[pa.Array]) -> None:
        zero, limit = arrays.integers([0, limits.STORY_BYTES])
        sizes = reduce(pc.add, (pc.coalesce(pc.binary_length(text), zero) for text in texts))
        self._reasons.update(dict.fromkeys(arrays.where(pc.greater(sizes, limit)), limits.TOO_LARGE))

    def _rejects(self, story: dict[str, pa.Array]) -> pa.Table:
        own = [Reject(self.chunk.lines[i], reason, self.chunk.raw(i)) for i, reason in self._reasons.items()]
        rejects, places = [*own, *self.chunk.rejects], arrays.integers(self._reasons)
        columns = [
            arrays.integers(reject.line for reject in rejects),
            arrays.strings([reject.reason for reject in rejects]),
            arrays.strings([credentials.text_without(_kept_raw(reject)) for reject in rejects]),
        ]
        for field in map(REJECTS.field, ("id", "source", "published")):
            unknown = pa.nulls(len(self.chunk.rejects), field.type)
            columns.append(pa.concat_arrays([story[field.name].take(places), unknown]))
        table = pa.Table.from_arrays(columns, schema=REJECTS)
        return table.sort_by("line") if rejects else table


def _dropped(row: dict[str, Any], column: Column) -> dict[str, Any]:
    """A copy, since the row may be the caller's own."""
    row = dict(row)
    if len(column) > 1 and (rest := _dropped(row[column[0]], column[1:])):
        row[column[0]] = rest
    else:
        row.pop(column[0], None)
    return row


def _kept_raw(reject: Reject) -> str:
    if reject.reason != limits.TOO_LARGE and len(reject.raw) <= limits.STORY_BYTES:
        return reject.raw.rstrip("\r\n")
    return reject.raw[: limits.RAW_BYTES].encode(errors="replace")[: limits.RAW_BYTES].decode(errors="ignore")
