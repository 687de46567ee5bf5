import csv
from importlib.resources import files
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pytest

from benchmarks import peers
from tdtdb.evaluation.clustering import b_cubed


def stream(*rows):
    return pa.Table.from_pylist(
        [{"id": str(i), "date": f"2025-03-{day:02}", "title": None, "text": text} for i, (day, text) in enumerate(rows)]
    )


def test_every_peer_finds_the_demo_topics_at_some_threshold():
    days = [path for path in files("tdtdb.demo").iterdir() if path.name.endswith(".jsonl")]
    stories = pa.concat_tables(pyarrow.json.read_json(path) for path in days)
    with (Path(__file__).parents[1] / "demo_labels.csv").open() as file:
        labels = {row["id"]: row["topic"] for row in csv.DictReader(file)}
    assert sorted(labels) == sorted(stories["id"].to_pylist())
    reference = [labels[story] for story in stories["id"].to_pylist()]
    found = peers.sweep(stories)
    for peer in peers.PEERS:
        assert max(b_cubed(reference, found[peer.name, threshold]).f1 for threshold in peers.THRESHOLDS) > 0.9


@pytest.mark.parametrize("peer", peers.PEERS)
def test_time_decay_parts_stories_that_are_far_apart(peer):
    first, second, late = peers.detect(stream((1, "渡轮倾覆"), (15, "渡轮倾覆了"), (31, "渡轮倾覆")), peer, 0.5)
    assert (first != second) == ("decay" in peer.name)
    assert late not in (first, second)


def test_the_nearest_story_chains_where_the_mean_does_not():
    stories = stream((1, "ferry sinks"), (1, "sinks harbour"), (1, "harbour festival"))
    found = peers.sweep(stories, [0.3])
    assert found["TF-IDF, nearest story", 0.3].tolist() == [0, 0, 0]
    assert found["TF-IDF, topic mean", 0.3].tolist() == [0, 0, 2]
