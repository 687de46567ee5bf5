"""Turns a chunk of rows into stories and rejects, by the same rules for every format."""

from collections.abc import Hashable, Sequence
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.inputs import arrays, cleaning, credentials, fields, hints, limits, names, texts, totals, urls, values
from tdtdb.inputs.chunks import Chunk, Reading, Reject
from tdtdb.inputs.fields import Column
from tdtdb.inputs.options import ReadOptions
from tdtdb.inputs.problems import BadValue
from tdtdb.inputs.published import DateColumns
from tdtdb.inputs.schema import REJECTS, SCHEMA, Rows

_READINGS = {"source": values.as_name, "url": values.as_name, "image": values.as_image}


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
        self._filled: set[str] = set()
        dated = self.choice.get("published", {})
        clock = next(iter(self.choice.get("clock", ())), None)
        self.dates = DateColumns(
            {column: self._days(column) for column in dated},
            chunk.lines,
            options.zone,
            self._strings(clock) if clock else None,
            [column for column, rank in dated.items() if rank.tier],
        )

    def finish(self, date_order: str | None, files: Sequence[Hashable], file_days: list[str | None]) -> Rows:
        """`files` and `file_days` tell each row's file, and the day in its name."""
        story = {field: self._field(field) for field in ("id", "title", "source", "url", "topic")}
        story["source"], story["image"] = cleaning.outlets(story["source"]), self._image(story["url"])
        story["sentences"], story["text"] = self._body(story["title"], files)
        self._reject(pc.and_(story["title"].is_null(), story["text"].is_null()), "neither a title nor a text")
        removed = pc.match_substring_regex(story["title"], r"^\[Removed\]$")
        self._reject(removed, "a [Removed] placeholder, not a story")
        if self._options.topic_column:
            self._reject(story["topic"].is_null(), f"no topic in the column {self._options.topic_column!r}")
        story["published"], story["updated"] = self._published(date_order, file_days, story), self._updated(date_order)
        self._filled |= {field for field, found in story.items() if found.null_count < self._size}
        for field in ("id", "source", "url"):
            suspect = pc.match_substring_regex(story[field], "://.*[@=]")
            clean = credentials.text_without if field == "source" else credentials.link_without
            story[field] = arrays.mend(story[field], suspect, clean)
        story["extra"], story["cue_times"] = self._extra(), self.chunk.cue_times()
        self._reject_oversized(story)
        story["address"] = arrays.mend(story["url"], story["url"].is_valid(), urls.address)
        story["line"] = arrays.integers(self.chunk.lines)
        table = pa.Table.from_arrays([story[name] for name in SCHEMA.names], schema=SCHEMA)
        if self._reasons:
            table = table.filter(arrays.flags(index not in self._reasons for index in range(self._size)))
        return Rows(table, self._rejects(story))

    @property
    def empty_fields(self) -> set[str]:
        """Those that no row filled, once it is finished."""
        return set(hints.FIELDS) - self._filled

    def lookalikes(self) -> dict[str, str]:
        """The names of unused columns that look like the empty fields."""
        taken = {column for columns in self.choice.values() for column in columns}
        return hints.lookalikes(self.chunk, self.empty_fields, taken)

    def _strings(self, column: Column, read: Reading = values.as_text) -> pa.Array:
        written = self.chunk.strings(column, read)
        found = cleaning.trimmed(written)
        if self._none_is_null:
            found = arrays.without(found, pc.match_substring_regex(found, "^None$"))
        self._spend(column, pc.and_(written.is_valid(), found.is_null()))
        return found

    def _candidate(self, field: str, column: Column) -> pa.Array:
        """Under a vague name, only the values that look like the field."""
        found = self._strings(column, _READINGS.get(field, values.as_text))
        pattern = self.choice[field][column].pattern
        return arrays.without(found, pc.invert(pc.match_substring_regex(found, pattern))) if pattern else found

    def _field(self, field: str) -> pa.Array:
        """Each row's first candidate that is filled."""
        result = pa.nulls(self._size, pa.string())
        for column in self.choice.get(field, ()):
            if result.null_count:
                found = self._candidate(field, column)
                result = self._filled_up(result, column, cleaning.prose(found) if field == "title" else found)
        return result

    def _filled_up(self, result: pa.Array, column: Column, found: pa.Array) -> pa.Array:
        self._spend(column, pc.and_(result.is_null(), found.is_valid()))
        return found if result.null_count == self._size else pc.coalesce(result, found)

    def _image(self, pages: pa.Array) -> pa.Array:
        """An address on the web. Its column stays in `extra`, with any other pictures and their captions."""
        result = pa.nulls(self._size, pa.string())
        for column in self.choice.get("image", ()):
            pairs = zip(self._candidate("image", column).to_pylist(), pages.to_pylist(), strict=True)
            result = pc.coalesce(result, arrays.strings([link and urls.image(link, page) for link, page in pairs]))
        return result

    def _body(self, titles: pa.Array, files: Sequence[Hashable]) -> tuple[pa.Array, pa.Array]:
        """The sentences and the text. Where a row has both, the sentences are the body."""
        sentences, text = pa.nulls(self._size, SCHEMA.field("sentences").type), pa.nulls(self._size, pa.string())
        written = {column: self._candidate("text", column) for column in self.choice.get("text", ())}
        if "sentences" in self.choice:
            column = next(iter(self.choice["sentences"]))
            sentences = self.chunk.sentences(column)
            self._spend(column, sentences.is_valid())
            joined = pc.binary_join(sentences, arrays.strings(["\n"])[0])
            for other, found in written.items():  # a text that says anything else is kept in `extra`
                self._spend(other, arrays.is_true(pc.equal(found, joined)))
            blank = pc.match_substring_regex(joined, r"^[\s\pZ]*$")
            sentences, text = arrays.without(sentences, blank), arrays.without(joined, blank)
        wanted = [arrays.without(found, text.is_valid()) for found in written.values()]
        for column, found in zip(written, texts.choose(titles, wanted, files), strict=True):
            text = self._filled_up(text, column, found)
        return sentences, text

    def _published(self, order: str | None, file_days: list[str | None], story: dict[str, pa.Array]) -> pa.Array:
        found = self.dates.resolve(order, file_days)
        is_dated = reduce(pc.or_, found.used.values(), arrays.flags([False] * self._size))
        if is_dated.true_count:
            self._filled.add("date")
        for index in totals.among(self.chunk, story["title"], story["text"], pc.invert(is_dated)):
            self._reasons[index] = "a row of totals, not a story"
        self._reasons = found.problems | self._reasons
        for column, mask in found.used.items():
            self._spend(column, mask)
        return found.moments

    def _days(self, column: Column) -> pa.Array:
        """A column of dates. One that is called `day` may have its month and year beside it."""
        found = self._candidate("published", column)
        named = {names.key(fields.label(other)): other for other in self.chunk.columns}
        if column != named.get("day") or not {"year", "month"} <= named.keys():
            return found
        year, month = (self._strings(named[name]) for name in ("year", "month"))
        joined = pc.binary_join_element_wise(year, month, found, arrays.strings(["-"])[0])
        return pc.if_else(pc.match_substring_regex(found, r"^\d\d?$"), joined, found)

    def _updated(self, order: str | None) -> pa.Array:
        """Null where it cannot be read. It stays in `extra` too, as the views have no column for it."""
        if "updated" not in self.choice:
            return pa.nulls(self._size, SCHEMA.field("updated").type)
        columns = {column: self._strings(column) for column in self.choice["updated"]}
        return DateColumns(columns, self.chunk.lines, self._options.zone).resolve(order).moments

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

    def _reject_oversized(self, story: dict[str, pa.Array]) -> None:
        """Of a transcript's text, only as much counts as one of its stories may get."""
        zero, limit, part, whole = arrays.integers([0, limits.STORY_BYTES, limits.PART_BYTES, limits.TRANSCRIPT_BYTES])
        sizes = {name: pc.coalesce(pc.binary_length(of), zero) for name, of in story.items() if of.type == pa.string()}
        if self._options.segment or story["cue_times"].null_count < self._size:
            self._reject(pc.greater(sizes["text"], whole), limits.TRANSCRIPT_TOO_LARGE)
            sizes["text"] = pc.min_element_wise(sizes["text"], part)
        too_large = pc.greater(reduce(pc.add, sizes.values()), limit)
        self._reasons.update(dict.fromkeys(arrays.where(too_large), limits.TOO_LARGE))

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
