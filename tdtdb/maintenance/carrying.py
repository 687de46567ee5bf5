"""Carries what users did to one database over to its rebuild: corrections, watchlists and readers' places."""

import re
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.maintenance.corrections import new_topic, put
from tdtdb.queries.lookup import topic_id
from tdtdb.queries.unread import Place, record
from tdtdb.storage.store import Store


def carry(old: Store, new: Store, plan: pa.Table, notify: Callable[[str], None]) -> None:
    """`plan` is from sql/maintenance/rebuild_plan.sql, and the new database has decided all its stories."""
    stories = new.run("maintenance/new_stories", old=old.run("maintenance/old_stories", plan=plan))
    new.append("watchlists", watchlists := old.connection.table("_store.watchlists").to_arrow_table())
    for row in watchlists.to_pylist() if new.settings().topic_column is None else ():
        if re.search(r"\b(topic|storyline)\b", row["where"] or "", re.IGNORECASE):
            notify(f"topics and storylines have new ids, so mend any in the watchlist {row['name']!r}: {row['where']}")
    with new.transaction():
        _carry_corrections(old, new, stories)
    _carry_places(old, new, stories)


def _carry_corrections(old: Store, new: Store, stories: pa.Table) -> None:
    """A corrected topic keeps all its stories. One that only lost some by a move is kept out of those topics."""
    corrections = old.rows("corrections/carried")
    whole, homes = dict.fromkeys(row["topic"] for row in corrections), dict[str, str]()
    has_names = new.settings().topic_column is not None
    for topic in whole | dict.fromkeys(row["from_topic"] for row in corrections if row["from_topic"]):
        members = new.run("corrections/members", members=stories.filter(pc.field("old_topic") == topic))
        if not len(members):
            continue
        is_taken = pc.field("topic").isin(pa.array(homes.values(), pa.string()))
        free = members.filter(~is_taken & (pc.field("is_majority") | (topic not in whole)))
        homes[topic] = topic if has_names else free["topic"][0].as_py() if len(free) else new_topic(new)
        put(new, members if topic in whole else members.filter(is_taken), homes[topic])
    homes = {topic: topic_id(new, home) for topic, home in homes.items()}  # copies may have emptied one
    numbers = dict(zip(stories["old_story"].to_pylist(), stories["story"].to_pylist(), strict=True))
    for row in corrections:
        row |= {name: homes.get(row[name]) for name in ("topic", "from_topic")} | {"story": numbers.get(row["story"])}
    new.append("corrections", pa.Table.from_pylist([row for row in corrections if row["topic"]]), by_name=True)


def _carry_places(old: Store, new: Store, stories: pa.Table) -> None:
    told, [latest] = new.run("unread/told_again", stories_again=stories), new.rows("queries/latest_run")

    def through(sentences: pa.Table, column: str) -> int:
        return pc.min(sentences.filter(~pc.field(column))["batch"]).as_py() or latest["last"] + 1

    for place in old.rows("unread/readers"):
        found = old.run("unread/read_before", told=told, **place)
        read, read_through = found.filter(found["is_read"]), through(found, "is_read") - 1
        seen_through = max(through(found, "is_seen") - 1, pc.max(read["batch"]).as_py() or 0)
        read_through *= place["read_through"] > 0  # a reader with filters is never through
        given = old.run("unread/delivered_again", stories_again=stories, reader=place["reader"])
        read = pa.concat_tables([read.filter(pc.field("batch") > read_through).select(given.column_names), given])
        record(new, Place(place["reader"], read_through, seen_through), read)
