"""Fills the engine's caches from the tables, with only what some pending versions need."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Ints, between, days_of, order_by
from tdtdb.engine.state import Members, State
from tdtdb.engine.stems import Stems
from tdtdb.engine.survey import Collection
from tdtdb.intake.revisions import Resolved
from tdtdb.settings import Settings
from tdtdb.storage.store import Store
from tdtdb.storylines.linking import LIVE_DAYS, LIVE_STORIES, Live
from tdtdb.summaries.memory import RECALLED_DAYS
from tdtdb.text.counts import Entries
from tdtdb.text.languages import numbers_of
from tdtdb.topics.background import Background
from tdtdb.topics.edges import PROFILE
from tdtdb.topics.furniture import MEMORY_DAYS, Margins
from tdtdb.topics.graph import Nodes
from tdtdb.topics.language_models import Weights


def load(store: Store, settings: Settings, versions: Resolved, given: pa.ChunkedArray) -> tuple[Collection, State]:
    """`given` has each version's topic under --topic-column."""
    days, background = days_of(versions.published), Background.of(store.rows("loading/totals"))
    state = State(settings, store.rows("loading/last_topic")[0]["value"], tables=store)
    state.stems = Stems(store, background.last_term)
    collection = Collection(settings, background, redated=versions.story[versions.corrects_date])
    first, last = int(days.min()), int(days.max())
    margins = store.run("loading/margins", since=first - MEMORY_DAYS, until=last + MEMORY_DAYS)
    collection.margins = Margins.from_arrow(margins)

    reach = settings.freeze_days - 1  # only the learned decision looks at live stories
    span = {"since": first - reach, "until": last + reach} if settings.is_learned else {"since": 1, "until": 0}
    revised = pa.table({"story": np.unique(versions.story[~versions.is_new])})
    stories = store.run("loading/stories", revised=revised, **span)
    languages = numbers_of(stories["language"].combine_chunks())
    if settings.is_learned:
        profile = stories["profile"].combine_chunks().flatten().to_numpy().reshape(-1, len(PROFILE))
        about = (stories[name].to_numpy() for name in ("story", "day", "original", "is_indexed"))
        collection.nodes = Nodes(*about, languages, profile)  # type: ignore[call-arg]
        state.corrected = store.run("corrections/kept_apart")["topic"].cast(pa.int64()).to_numpy()
        collection.weights = Weights.from_arrow(store.run("loading/weights", **span))
        if len(revised) and len(far := Weights.from_arrow(store.run("loading/far_weights", revised=revised, **span))):
            weights = collection.weights.followed_by(far)
            collection.weights = weights[order_by(weights.story)]
    if settings.topic_column:
        topics = _number_given_topics(store, state, stories["topic"], given.filter(versions.is_new), versions)
    else:
        topics = stories["topic"].cast(pa.int64()).to_numpy().copy()
    state.members = Members(stories["story"].to_numpy(), topics, languages, stories["centrality"].to_numpy())
    _load_storylines(store, state, int(versions.version[0]), first, last)
    if versions.replaces.any():
        _load_revised(store, collection, state, versions[versions.replaces > 0])
    if settings.summaries == "on" and settings.useful == "learned":
        state.recall = _Recall(store, state)
    return collection, state


def _load_storylines(store: Store, state: State, first_story: int, first_day: int, last_day: int) -> None:
    span = {"first": first_story - LIVE_STORIES, "since": first_day - LIVE_DAYS, "until": last_day + LIVE_DAYS}
    themes, storylines = store.run("loading/themes", **span), state.storylines
    story = themes["story"].to_numpy()
    stories = store.run("loading/theme_topics", first=int(story.min(initial=first_story)))
    topics = storylines.numbers_of(stories["topic"].combine_chunks())
    storylines.live = Live.from_arrow(
        themes.append_column("topic", [topics[stories["story"].to_numpy().searchsorted(story)]])
    )
    # The paper's models keep no `members`, and may add to any live topic.
    wanted = pa.chunked_array(
        [*stories["topic"].chunks, state.named(np.append(state.members.topic, state.given.topic))]
    )
    known = store.run(
        "loading/storylines",
        wanted=pa.table({"topic": wanted.unique()}),
        every=not state.settings.is_learned and state.names is None,
    )
    storylines.know(*(column.combine_chunks() for column in known.columns))


def _number_given_topics(
    store: Store, state: State, stored: pa.ChunkedArray, given: pa.ChunkedArray, versions: Resolved
) -> Ints:
    """Topics that have stories come first, and the others in the order of their first. Gives those of `stored`."""
    found = store.run("loading/given", named=pa.table({"place": np.arange(len(given)), "topic": given}))
    known = pa.chunked_array([*stored.chunks, *found["topic"].filter(found["known"]).chunks], pa.string()).unique()
    state.last_topic, state.names = len(known), pa.chunked_array([known, *found["topic"].chunks]).unique()
    old, new = (pc.index_in(names, state.names).to_numpy().astype(np.int64) + 1 for names in (stored, found["topic"]))
    state.given = Members(versions.story[versions.is_new], new, *np.zeros((2, len(new))))
    return old


def _load_revised(store: Store, collection: Collection, state: State, revisions: Resolved) -> None:
    counts = store.run("loading/replaced", gone=pa.table({"version": revisions.replaces}))
    names = counts["name"].combine_chunks().dictionary_encode()
    totals = counts.select(["name", "term", "total", "stories"]).rename_columns({"total": "count"})
    rows = collection.background.rows_of(names.dictionary, totals)[names.indices]
    entries = replace(
        Entries.from_arrow(counts.select(["story", "term", "count", "traits", "word", "endings"])), term=rows
    )
    collection.replaced = {old: entries[between(entries.story, old, old + 1)] for old in revisions.replaces.tolist()}
    state.revised = {story: [] for story in revisions.story.tolist()}
    for row in store.rows("loading/sentences", revised=pa.table({"story": revisions.story})):
        state.revised[row["story"]] = row["texts"]


class _Recall:
    """Loads a stored topic's gists when a window first needs them. Until then, no window has changed them."""

    def __init__(self, store: Store, state: State) -> None:
        self.store, self.state, self.last_stored, self.asked = store, state, state.last_topic, set[int]()

    def __call__(self, topics: list[int]) -> None:
        if wanted := sorted({topic for topic in topics if topic <= self.last_stored} - self.asked):
            self.asked.update(wanted)
            named = pa.table({"number": wanted, "topic": self.state.named(np.array(wanted))})
            recent = self.store.run("loading/recent_gists", wanted=named, days=RECALLED_DAYS)
            since = int(recent["gist"].to_numpy().min(initial=1 << 62))
            gists = self.store.run("loading/gists", recent=recent, since=since)
            self.state.memory.add(gists["number"].to_numpy(), numbers_of(gists["language"].combine_chunks()), gists)
