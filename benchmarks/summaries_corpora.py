"""The corpora with labelled events, as the windows that the sentence scorer would see."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.arrays import Ints
from tdtdb.inputs import ReadOptions
from tdtdb.pipeline import ingest
from tdtdb.summaries.reading import Prepared, read

BUDGETS = {"trec_ts": 500, "gvc": 100}  # words, for coverage

# Topics are scored apart from each other, so the nth windows of all of them can be one, which is quicker.
_STORIES = """
SELECT s.story, s.id, s.topic, s.published, s.copy_of, 'new' AS kind, v.title, v.text, v.sentence_lengths,
    dense_rank() OVER (PARTITION BY s.topic ORDER BY s.batch) AS turn
FROM _store.stories s JOIN _store.versions v USING (version)
ORDER BY s.story
"""


@dataclass(frozen=True)
class Window:
    placed: pa.Table
    prepared: Prepared
    topic: Ints  # of each sentence, numbered within the corpus
    events: list[frozenset[tuple[int, str]]]  # of each sentence, with its topic


@dataclass(frozen=True)
class Corpus:
    name: str
    labels: Path
    topics: int
    windows: list[Window]


def load(folder: Path) -> Corpus:
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "corpus.duckdb"
        ingest(
            path, folder / "stories.parquet", changes={"summaries": "off"}, options=ReadOptions(topic_column="topic")
        )
        with duckdb.connect(path) as connection:
            stories = connection.sql(_STORIES).to_arrow_table()
    labels = folder / "events.parquet"
    events = defaultdict(list, {(r["id"], r["position"]): r["events"] for r in pq.read_table(labels).to_pylist()})
    topics, topic_of_story = np.unique(stories["topic"].to_numpy(), return_inverse=True)
    turns = stories["turn"].to_numpy()
    windows = []
    for turn in np.unique(turns):
        placed = stories.filter(turns == turn)
        prepared = read(placed)
        owner = prepared.sentences.owner
        topic = topic_of_story[turns == turn][owner]
        keys = zip(topic.tolist(), placed["id"].take(owner).to_pylist(), prepared.sentences.place.tolist(), strict=True)
        told = [frozenset((number, event) for event in events[story, place]) for number, story, place in keys]
        windows.append(Window(placed, prepared, topic, told))
    return Corpus(folder.name, labels, len(topics), windows)
