"""Labelled stories, read and surveyed as an ingest would. No decision affects that, so it is done only once."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import numpy as np
import pyarrow as pa

from tdtdb import inputs
from tdtdb.arrays import days_of
from tdtdb.engine.analysis import analyse
from tdtdb.engine.legs import Leg
from tdtdb.engine.survey import Collection, Window, survey
from tdtdb.evaluation.labels import read_topic_labels
from tdtdb.intake.identity import identified
from tdtdb.intake.revisions import Resolved
from tdtdb.intake.windows import cut, sizes_of
from tdtdb.settings import Settings
from tdtdb.text.detection import languages_of


def labelled_folders(given: Iterable[Path], labels: str) -> list[Path]:
    """Those that hold a file of this name, such as labels.csv, among the given folders and the folders in them."""
    found = [
        file.parent for folder in given for depth in ("", "*/") for file in sorted(folder.glob(f"{depth}{labels}.*"))
    ]
    if not found:
        raise SystemExit(f"none of these folders holds a file named {labels}, such as {labels}.parquet")
    return found


def file_in(folder: Path, name: str) -> Path:
    """In any format that `ingest` or `evaluate` reads."""
    if not (found := sorted(folder.glob(f"{name}.*"))):
        raise SystemExit(f"{folder} holds no file named {name}, such as {name}.parquet")
    return found[0]


def checksums(folders: list[Path], *names: str) -> dict[str, str]:
    files = [file_in(folder, name) for folder in folders for name in names]
    return {f"{file.parent.name}/{file.name}": sha256(file.read_bytes()).hexdigest() for file in files}


def stories_in(folder: Path, topic_column: str | None = None) -> pa.Table:
    """In the order of decision."""
    [source] = inputs.sources(file_in(folder, "stories"))
    read = pa.concat_tables(rows.stories for rows in inputs.read(source, inputs.ReadOptions(topic_column=topic_column)))
    stories = identified(read, pa.nulls(len(read)))
    titles, texts = (stories[name].combine_chunks() for name in ("title", "text"))
    stories = stories.append_column("language", languages_of(titles, texts, pa.nulls(len(stories), pa.string())))
    return stories.sort_by([("published", "ascending"), ("id", "ascending")])


def labelled_stories(folder: Path) -> pa.Table:
    """With a column `label` that numbers their topics, and is -1 for a story that has none."""
    stories, labels = stories_in(folder), read_topic_labels(file_in(folder, "labels"))
    label_of = dict(zip(labels.story, np.unique(labels.topic, return_inverse=True)[1].tolist(), strict=True))
    return stories.append_column("label", pa.array([label_of.get(id, -1) for id in stories["id"].to_pylist()]))


def surveyed(stories: pa.Table, settings: Settings) -> list[Window]:
    """The windows of a new database. Stories are numbered from 1."""
    sizes, collection, windows = sizes_of(stories), Collection(settings), []
    stories = stories.append_column("version", [np.arange(len(stories)) + 1]).append_column("bytes", [sizes])
    spans = np.array(list(cut(days_of(stories["published"]), sizes, np.zeros_like(sizes), settings)))
    batch = np.arange(len(spans)).repeat(spans[:, 1] - spans[:, 0])
    for own in Leg(stories, batch).stretches():
        analysed = analyse(stories[own].append_column("batch", [batch[own]]), settings.summaries == "on")
        windows += survey(collection, analysed, Resolved.as_new(stories[own]), batch[own])
    return windows
