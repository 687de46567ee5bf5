"""What is new about a query: the news of stories that are about it, and from others a sentence that names it."""

import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.queries.query import Query
from tdtdb.queries.search import Search
from tdtdb.storage.store import Store
from tdtdb.summaries.reasons import JUNK, SOUND


def searched_news(store: Store, query: Query, chosen: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The `chosen` stories that match; and the story, position and `is_about` of each sentence to tell.

    A topic may tell its news in sentences that do not name the query. So that no topic goes unseen, the first story
    that does name it then gives a sentence that was held back. That depends on nothing later, so it comes only once.
    """
    kin = store.run("search/kin", chosen=chosen)
    search = Search(store, query, kin)
    found = kin.append_column("is_about", [search.is_about]).filter(search.matches)
    first = pc.min(found["story"]).as_py() or 0
    told = store.run("search/told", found=found, first=first)
    passing = told.filter(~pc.field("is_about"))
    taken = pa.concat_tables([told.filter(told["is_about"]), passing.filter(search.named_in(passing))])
    given = {"found": found, "chosen": chosen, "taken": taken, "first": first}
    candidates = store.run("search/unannounced", **given, sound=SOUND, junk=JUNK)
    more = store.run(
        "search/announcements", candidates=candidates.append_column("names_it", [search.named_in(candidates)])
    )
    sentences = pa.concat_tables([taken.select(more.column_names), more])
    return found.filter(pc.field("story").isin(chosen["story"].combine_chunks())).select(["story", "topic"]), sentences
