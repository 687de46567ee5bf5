"""The trainers, on a tiny folder of generated stories."""

import json
from hashlib import sha256

import pytest

from benchmarks.made_up import stream
from tdtdb.evaluation.clustering import across_languages
from tdtdb.network import networks_in
from tdtdb.settings import Settings
from tdtdb.summaries import model as sentence_model
from tdtdb.topics import model as topic_model
from tdtdb.translation.linking import Linker
from tests.support import column, write_jsonl
from training import languages, mixed_languages, summaries, topics, variations
from training.streams import labelled_stories


@pytest.fixture(autouse=True)
def few_small_feeds(monkeypatch):
    monkeypatch.setattr(variations, "_SMALL_FEEDS", 1)
    monkeypatch.setattr(variations, "_UNRELATED_FEEDS", 2)


def folder_of(path, stories, **labels):
    path.mkdir()
    for name, rows in (labels | {"stories": stories}).items():
        write_jsonl(path / f"{name}.jsonl", rows)
    return path


def labelled(path, stories):
    return folder_of(path, stories, labels=[{"id": story["id"], "topic": story["event"]} for story in stories])


def test_trained_topic_weights_group_another_stream(tmp_path, db, monkeypatch):
    folder, weights = labelled(tmp_path / "made-up", stream(3, 60, sentences=1, alike=3)), tmp_path / "weights.json"
    topics.main([str(tmp_path), "--out", str(weights), "--steps", "120"])
    checksum = sha256((folder / "labels.jsonl").read_bytes()).hexdigest()
    assert json.loads(weights.read_text())["trained on"]["made-up/labels.jsonl"] == checksum

    monkeypatch.setattr(topic_model, "WEIGHTS", weights)
    other = labelled(tmp_path / "other", stream(2, 60, seed=1, alike=3))
    db.ingest(other / "stories.jsonl", settings={"summaries": "off"})
    assert db.evaluate(topics=other / "labels.jsonl").value("b3_f1") > 0.9


def test_the_trainer_finds_the_topics_of_an_ingest(tmp_path, db):
    folder = labelled(tmp_path / "made-up", stream(3, 150, sentences=1, alike=6))
    db.ingest(folder / "stories.jsonl", settings=Settings(summaries="off").as_text())
    found = topics.topics_of(topics.runs_of(folder)[0], topic_model.TopicModel.shipped())
    assert found.tolist() == column(db, "select topic::integer from stories order by arrival")


def test_trained_sentence_weights_find_what_the_labels_call_useful(tmp_path, db, monkeypatch):
    """Here the last sentence of a story is on an event, which is the opposite of news."""

    def corpus(seed):
        split = [(story, story.pop("text").replace(". ", ".\n").splitlines()) for story in stream(4, 20, seed)]
        return [story | {"topic": story["event"], "sentences": sentences} for story, sentences in split]

    events = [
        {"id": story["id"], "position": at, "events": [story["date"][:10]] if at == 4 else []}
        for story in corpus(0)
        for at in range(5)
    ]
    folder, weights = folder_of(tmp_path / "made-up", corpus(0), events=events), tmp_path / "weights.json"
    summaries.main([str(folder), "--out", str(weights), "--steps", "480", "--splits", "0"])
    assert networks_in(weights)["novel"].names == networks_in(sentence_model.WEIGHTS)["novel"].names

    monkeypatch.setattr(sentence_model, "WEIGHTS", weights)
    db.ingest(corpus(1), topic_column="topic")
    third, last = column(db, "select avg(useful) from sentences where position > 2 group by position order by position")
    assert last > 0.7 > 0.3 > third


def test_trained_translation_weights_link_a_made_up_language(tmp_path, monkeypatch):
    monkeypatch.setattr(mixed_languages, "_SMALL_FEEDS", 0)
    folder, weights = labelled(tmp_path / "made-up", stream(2, 60, sentences=2)), tmp_path / "weights.json"
    languages.main([str(folder), "--out", str(weights), "--steps", "120"])
    run = languages.runs_of({"other": labelled_stories(labelled(tmp_path / "other", stream(2, 60, seed=1)))})[0]
    spoken = [code for window in run.windows for code in window.models.languages]
    found = languages.topics_of(run, Linker(networks_in(weights)))
    assert across_languages(run.labels, found, spoken).f1 > 0.6
