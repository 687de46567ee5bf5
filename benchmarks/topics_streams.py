"""The labelled streams, and variations of them, as the graphs that the topic decision is trained on.

A window's graph does not depend on any decision, so it is made once and replayed under each model.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tdtdb.arrays import Ints, days_of
from tdtdb.intake.windows import cut
from tdtdb.settings import Settings
from tdtdb.storage.access import in_memory
from tdtdb.text.counts import count
from tdtdb.topics.background import add_to_background
from tdtdb.topics.furniture import find_furniture
from tdtdb.topics.graph import Graph, graph_of
from tdtdb.topics.live import PROFILE, Live
from tdtdb.topics.neighbours import near_pairs
from tdtdb.topics.signatures import Signatures
from tdtdb.topics.weights import models_of
from tdtdb.topics.window import Window

STREAMS = ("shootings", "politics", "world", "chinese", "snippets")
EVENTS = "trec_ts"  # with timeline17, the only English events that draw many stories for many days
NOTICES = "reuters"  # company notices in one formula; those that name one ticker are taken to be one topic

# Samples of several sizes, from the first weeks of each event, dated again so that the events overlap.
_EVENTS = """
WITH stories AS (
    FROM read_parquet($data || '/trec_ts/stories.parquet')
    WHERE len(sentences) > 1
        AND id IN (SELECT id FROM read_parquet($data || '/trec_ts/events.parquet') WHERE events <> [])
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY id) <= 5 + hash(topic) % 120
    UNION ALL BY NAME
    FROM read_parquet($data || '/timeline17/stories.parquet')
    WHERE topic IN ('haiti', 'egypt') OR topic = 'bpoil' AND date BETWEEN '2010-04-20' AND '2010-05-08'
        OR topic = 'h1n1' AND date BETWEEN '2009-04-23' AND '2009-05-08'
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY id) <= 80
)
SELECT id, topic, '' AS title, array_to_string(sentences, ' ') AS text,
    TIMESTAMP '2020-01-01' + (date - min(date) OVER (PARTITION BY topic)) + to_days((hash(topic) % 30)::INTEGER) AS date
FROM stories
ORDER BY id
"""


@dataclass(frozen=True)
class Step:
    """One window. Stories are numbered from 0 in the order of decision."""

    live: Live  # with nothing in it that a decision gives
    fresh: Ints
    graph: Graph


@dataclass(frozen=True)
class Replay:
    stream: str
    variation: str
    labels: Ints  # -1 where a story was not judged
    days: Ints
    steps: list[Step]


def replays(data: Path, stream: str) -> Iterator[Replay]:
    stories = pq.read_table(data / stream / "stories.parquet")
    if stream == NOTICES:
        variations = _notices(stories)
    elif stream == EVENTS:
        stories = pa.table(duckdb.sql(_EVENTS, params={"data": str(data)}))
        variations = _variations(_labelled(stories, stories["topic"]), np.random.default_rng(1))
    else:
        labels = pq.read_table(data / stream / "labels.parquet")
        topics = labels["topic"].take(pc.index_in(stories["id"], labels["id"]))
        variations = _variations(_labelled(stories, topics), np.random.default_rng(1))
    for variation, stories, window_stories in variations:
        yield _replay(stream, variation, stories, Settings(window_stories=window_stories))


def _labelled(stories: pa.Table, topics: pa.ChunkedArray) -> pa.Table:
    label = topics.combine_chunks().dictionary_encode().indices.fill_null(-1)
    columns = {name: stories[name] for name in ("id", "title", "text", "date")}
    table = pa.table(columns | {"day": days_of(stories["date"]), "label": label})
    return table.sort_by([("date", "ascending"), ("id", "ascending")])


def _notices(stories: pa.Table) -> Iterator[tuple[str, pa.Table, int]]:
    tickers = pc.struct_field(pc.extract_regex(stories["title"], r"^[^<]*<(?P<ticker>[^>.]+)[^<]*$"), "ticker")
    whole = _labelled(stories, tickers)
    yield "notices", whole[:9000], 1000
    yield "headlines of notices", _shortened(whole[-4000:], 0), 1000


def _variations(whole: pa.Table, random: np.random.Generator) -> Iterator[tuple[str, pa.Table, int]]:
    """Each variation's name, its stories and the size of its windows."""
    half = len(whole) // 2
    labelled = whole.filter(pc.field("label") >= 0)
    labels = labelled["label"].to_numpy()
    followed = labelled.filter(np.bincount(labels)[labels] >= 3)
    yield "whole", whole, 1000
    yield "headlines", _shortened(whole[:half], 0), 1000
    yield "leads", _shortened(whole[half:], 30), 1000
    yield "hourly", whole[half : half + 1500], max(4, len(whole) // len(set(whole["day"].to_pylist())) // 400)
    yield "thinned", _busier(whole.filter(random.random(len(whole)) < 0.2), 3), 1000
    yield "one day", _one_day(labelled[-1500:]), 1000
    yield "one day of headlines", _one_day(_shortened(labelled[-3000:], 0)), 1000
    some_topics = followed.filter(random.random(labels.max() + 1)[followed["label"].to_numpy()] < 800 / len(followed))
    yield "one day of large topics", _one_day(some_topics), 1000
    yield "one day of large topics, leads", _one_day(_shortened(some_topics, 30)), 100
    for trial in range(24):
        topics = random.choice(np.unique(followed["label"]), random.integers(1, 7), replace=False)
        rows = [np.flatnonzero(followed["label"].to_numpy() == topic)[: random.integers(1, 9)] for topic in topics]
        few = _one_day(followed.take(np.concatenate(rows)))
        yield "a new database", few if trial % 3 == 0 else _shortened(few, 30 * (trial % 3 - 1)), 1000
        feed = _small_feed(labelled, random)
        yield "a small feed", feed if trial % 3 == 0 else _shortened(feed, 40 * (trial % 3)), 1000


def _small_feed(labelled: pa.Table, random: np.random.Generator) -> pa.Table:
    """The first stories of a few topics, over a few days."""
    labels, rows, days = labelled["label"].to_numpy(), [], []
    for topic in set(random.choice(labels, random.integers(2, 25)).tolist()):
        rows.append(np.flatnonzero(labels == topic)[: 2 ** random.integers(5)])
        days.append(np.unique(labelled["day"].take(rows[-1]), return_inverse=True)[1] // 2 + random.integers(3))
    feed = _with(labelled.take(np.concatenate(rows)), "day", np.concatenate(days))
    return feed.sort_by([("day", "ascending"), ("id", "ascending")])


def _shortened(stories: pa.Table, words: int) -> pa.Table:
    """The title, or the first words if there is none, and this many words more. Three Chinese characters are one."""
    opening = r"(?s)^((?:\s*(?:\p{Han}{1,3}|[^\s\p{Han}]+)){0,%d}).*"
    untitled = pc.equal(stories["title"].fill_null(""), "")
    texts = [pc.replace_substring_regex(stories["text"], opening % size, r"\1") for size in (words // 2 + 8, words)]
    return _with(stories, "text", pc.if_else(untitled, *texts))


def _one_day(stories: pa.Table) -> pa.Table:
    return _with(stories.sort_by("id"), "day", np.zeros(len(stories), int))


def _busier(stories: pa.Table, times: int) -> pa.Table:
    return _with(stories, "day", stories["day"].to_numpy() // times)


def _with(table: pa.Table, name: str, values: pa.ChunkedArray | Ints) -> pa.Table:
    return pa.table({column: table[column] for column in table.column_names} | {name: values})


def _replay(stream: str, variation: str, stories: pa.Table, settings: Settings) -> Replay:
    days = stories["day"].to_numpy()
    steps: list[Step] = []
    with in_memory(settings) as store, store.transaction():
        for start, end in cut(days, np.zeros_like(days), np.zeros_like(days), settings):
            fresh, rows = np.arange(start, end), stories[start:end]
            counts = count(rows["title"].combine_chunks(), rows["text"].combine_chunks())
            furniture = counts.within(find_furniture(store, counts.passages, fresh + 1, days[fresh]))
            background = add_to_background(
                store, counts.stems, counts.words, counts.term, counts.count, counts.traits, end
            )
            term = counts.term
            entries = counts.story, background.term[term], counts.count, furniture, counts.traits
            window = Window(fresh + 1, days[fresh], *entries, background.probability[term], background.rarity[term])
            models = models_of(window, settings)
            live = _live(steps[-1] if steps else None, days, start, settings)
            graph = graph_of(settings, window, models, near_pairs(store, settings, window, models, live), live)
            store.append("weights", models.weights)
            steps.append(Step(live, fresh, graph))
    return Replay(stream, variation, stories["label"].to_numpy(), days, steps)


def _live(last: Step | None, days: Ints, start: int, settings: Settings) -> Live:
    """What was live in the last window, and that window's stories, less those now out of reach."""
    first = int(np.searchsorted(days, days[start] - settings.freeze_days, "right"))
    stories = np.arange(first, start)
    profile, signatures = np.zeros((0, len(PROFILE)), np.float32), Signatures(stories, stories)
    if last and len(stories):
        profile = np.concatenate([last.live.profile, last.graph.profile])[-len(stories) :]
        signatures = last.live.signatures + last.graph.signatures
        gone = signatures.sizes[: -len(stories)].sum()
        signatures = Signatures(signatures.sizes[-len(stories) :], signatures.entries[gone:])
    return Live(stories + 1, days[stories], stories, stories + 1, np.zeros(len(stories)), profile, signatures)
