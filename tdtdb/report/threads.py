"""What runs through the report's topics: storylines, names and trends."""

from datetime import datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.filters import Filter
from tdtdb.queries.names import main_names
from tdtdb.queries.timeline import timeline_of
from tdtdb.queries.trends import rising_names, rising_topics, trend_stories
from tdtdb.report.text import NAME, SENTENCE, clipped, short_link, topic_name
from tdtdb.storage.store import Store

_STORYLINES, _DAYS, _LISTED_NAMES, _MAIN_NAMES, _RISING = 12, 15, 40, 6, 8
_NAMED_STORIES = 30_000


def storylines(store: Store, chosen: pa.Table, placed: pa.Table, until: datetime | None) -> dict[str, list[Any]]:
    """The timelines of the largest that have several topics, by their ids."""
    timelines = {}
    for id in store.run("report/storylines", placed=placed, most=_STORYLINES)["storyline"].to_pylist():
        members = store.run("timeline/members", chosen=chosen, topic=None, storyline=id, is_search=False)
        timelines[topic_name(id)] = [
            [str(row["day"]), clipped(row["text"], SENTENCE), clipped(row["source"], NAME), short_link(row["url"])]
            for row in timeline_of(store, members, Filter(until=until), _DAYS).to_pylist()
        ]
    return timelines


def names_and_trends(
    store: Store, chosen: pa.Table, shown: pa.Table, until: datetime | None
) -> tuple[dict[str, Any], dict[int, list[str]]]:
    """For the page's lists; and for the place of each topic, its main names and then any others that are listed.

    Names are counted in the first of the `shown` stories, which are rows of sql/report/stories.sql.
    """
    stories = shown[:_NAMED_STORIES].select(["story", "place"])
    # A full form may come from a story that the filters leave out.
    own = pc.field("name").isin(store.run("queries/own_names", chosen=chosen)["name"].combine_chunks())
    common = store.run("queries/names", chosen=stories).filter(own)[:_LISTED_NAMES]
    lately = trend_stories(store, chosen, until)
    rising = rising_names(store, lately).rename_columns({"id": "name"}).filter(own)[:_RISING]
    listed = [*common["name"].to_pylist(), *rising["name"].to_pylist()]
    held: dict[int, list[str]] = {}
    found = main_names(store, stories.rename_columns({"place": "part"}), _MAIN_NAMES, listed).filter(own)
    for place, name in zip(found["part"].to_pylist(), found["name"].to_pylist(), strict=True):
        held.setdefault(place, []).append(clipped(name, NAME))
    topics = rising_topics(store, lately)[:_RISING]
    lists = {
        "names": [[clipped(row["name"], NAME), row["stories"]] for row in common.to_pylist()],
        "risingNames": [[clipped(row["name"], NAME), row["recent"], row["usual"]] for row in rising.to_pylist()],
        "risingTopics": [[topic_name(row["id"]), row["recent"], row["usual"]] for row in topics.to_pylist()],
    }
    return lists, held
