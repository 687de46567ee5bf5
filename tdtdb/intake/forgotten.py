"""Knows a forgotten story again by hashes, called marks, which hold none of its text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints
from tdtdb.intake.identity import NEAR_DAYS, ROW_NUMBER, hashed
from tdtdb.intake.spool import Spool
from tdtdb.storage.store import Store

_OPENING = 200  # characters; more than a column's standing first line


def remember(store: Store, versions: pa.Table, for_good: bool) -> None:
    """A story that went only for its age is not kept out `for_good`: the same notice a year later is news."""
    store.run("intake/add_marks", marks=_marks(versions), for_good=for_good)


def forgotten_rows(store: Store, versions: Spool) -> pa.Table:
    """The `row` of each that was forgotten."""
    if not store.rows("intake/has_forgotten")[0]["found"]:
        return pa.table({"row": pa.array([], pa.int64())})
    marks, start = [], 0
    for batch in versions.stream():
        found = pa.concat_tables([_marks(rows := pa.table(batch)), _half_marks(rows)])
        marks.append(found.set_column(0, "row", pc.add(found["row"], start)))
        start += len(batch)
    return store.run("intake/forgotten", marks=pa.concat_tables(marks), near=NEAR_DAYS)


def _marks(versions: pa.Table) -> pa.Table:
    """A row is the forgotten story if it has its id or address, and its source, and one of these things more.

    Less would not do: files number their rows from 1, notices share a link, and headlines recur.
    """
    source, title, date = pc.utf8_lower(versions["source"]), versions["title"], versions["published"].cast(pa.string())
    opening = pc.utf8_slice_codeunits(versions["text"], 0, _OPENING)
    is_long = pc.equal(pc.utf8_length(opening), _OPENING)
    is_timed = pc.not_equal(versions["published"], pc.floor_temporal(versions["published"], unit="day"))
    is_named = pc.and_not(versions["id_given"], pc.match_substring_regex(versions["id"], f"^{ROW_NUMBER}$"))
    every_row = pa.repeat(True, len(versions))
    proofs = [  # what must be the same, the rows that it proves anything of, and whether it does at any date
        ((title, versions["text"]), versions["text"].is_valid(), True),
        ((opening, title), every_row, False),  # it has grown
        ((opening, date), is_long, False),  # it has a new headline
        ((date, title), pc.and_(title.is_valid(), pc.or_(is_named, is_timed)), False),  # a new text
        ((date,), pc.and_(is_named, is_timed), False),  # or both
    ]
    return pa.concat_tables(
        _rows(versions, name ^ same, 2, lasting).filter(counts)
        for columns, counts, lasting in proofs
        for same in [hashed(source, *columns).to_numpy()]
        for name in _names(versions)
    )


def _half_marks(versions: pa.Table) -> pa.Table:
    """Format 1 stored a story's name with its headline, and with its date. Only the two together prove anything."""
    headline = hashed(pc.coalesce(versions["title"], pc.utf8_slice_codeunits(versions["text"], 0, 100))).to_numpy()
    halves = headline, versions["published"].to_numpy().view(np.int64)
    return pa.concat_tables(
        _rows(versions, name ^ half, proof, True) for proof, half in enumerate(halves) for name in _names(versions)
    )


def _names(versions: pa.Table) -> tuple[Ints, Ints]:
    return versions["id_hash"].to_numpy(), pc.coalesce(versions["address_hash"], versions["id_hash"]).to_numpy()


def _rows(versions: pa.Table, marks: Ints, proof: int, lasting: bool) -> pa.Table:
    """`proof` is 0 or 1 for a half mark, and 2 for a whole one."""
    size = len(versions)
    about = {"proof": np.full(size, proof), "lasting": np.full(size, lasting), "published": versions["published"]}
    return pa.table({"row": np.arange(size), "hash": marks, **about})
